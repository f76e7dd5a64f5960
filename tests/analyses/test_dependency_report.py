import csv
from dataclasses import replace

import numpy as np
import pytest
from sites import EXAMPLES, read_all_text, read_csv

import fcasite
from fcasite.analyses.budgets import Work
from fcasite.analyses.dependencies import listings
from fcasite.analyses.plan import plan_jobs
from fcasite.analyses.registry import load_option_models
from fcasite.errors import BudgetExceeded, InputError
from fcasite.project.load import load_project

EXAMPLE = EXAMPLES / "orders"


def create_job(directory, data, analysis="", context=""):
    """Create the dependencies job of the CSV text `data`, with the given YAML options."""
    (directory / "data.csv").write_text(data, encoding="utf-8")
    (directory / "fcasite.yaml").write_text(
        f"contexts: {{data: {{source: data.csv, kind: many-valued, {context}}}}}\n"
        f"analyses: {{found: {{type: dependencies, {analysis}}}}}\n"
    )
    return plan_jobs(load_project(directory, load_option_models()))[-1]


def read_rows(result, table):
    return list(csv.reader(result.files[f"{table}.csv"].decode("utf-8-sig").splitlines()))[1:]


def test_orders_example_reports_exceptions_and_decomposition(tmp_path):
    summary = fcasite.build(EXAMPLE, output=tmp_path).summary["analyses"]
    assert (summary["structure"]["dependencies"], summary["structure"]["keys"]) == (10, 1)

    def read_table(analysis, name):
        return read_csv((tmp_path / summary[analysis]["page"]).with_name(f"{name}.csv"))[1:]

    suspects = {tuple(row[1:4]) for row in read_table("errors", "exceptions")[:3]}
    assert suspects == {("Town", "Brichford", "Birchford"), ("Price", "48.0", "4.80")}
    keys = {row[0] for row in read_table("structure", "decomposition")}
    assert keys == {"Postcode", "Customer", "Item", "Order", "Order, Item"}
    assert read_table("structure", "order") == [["Order", "Date", "rises"]]


def test_report_of_three_columns_has_cover_and_diagram(tmp_path):
    result = create_job(tmp_path, "A,B,C\n1,1,2\n1,2,5\n3,3,7\n9,7,7\n").compute_result()
    assert result.summary == {"dependencies": 3, "keys": 2}
    assert read_rows(result, "cover") == [
        ["B", "A, C", "0", "only_as_key"],
        ["A, C", "B", "0", "only_as_key"],
    ]
    assert len(result.diagrams["closed_sets"]["intents"]) == 4
    assert "A + C" in result.diagrams["closed_sets"]["svg"]


def test_report_lists_duplicates_constants_and_empty_columns(tmp_path):
    result = create_job(
        tmp_path, "A,B,K\nx,,k\ny,,k\nx,,k\nz,b,k\n", context="scales: nominal"
    ).compute_result()
    assert result.summary == {"dependencies": 2, "keys": 0, "duplicate_rows": 1}
    assert (read_rows(result, "duplicates"), read_rows(result, "keys")) == ([["3", "1"]], [["A"]])
    assert [row[-1] for row in read_rows(result, "dependencies")] == ["only_as_key", "constant"]
    assert result.model.columns_with_empty_cells == ["B"]


def test_order_dependencies_use_order_of_scales(tmp_path):
    data = "size;kg;price\nS;1.500;3\nM;900;NA\nL;800;NA\n"
    scales = "{size: {type: ordinal, order: [L, M, S]}, kg: nominal, price: nominal}"
    result = create_job(
        tmp_path, data, context=f'decimal: ",", missing: NA, scales: {scales}'
    ).compute_result()
    rising = {
        (left, right) for left, right, trend in read_rows(result, "order") if trend == "rises"
    }
    assert rising == {("size", "kg"), ("kg", "size"), ("size", "price"), ("kg", "price")}


@pytest.mark.parametrize("language", ["en", "de"])
def test_report_with_hide_objects_publishes_no_identifier(tmp_path, language):
    teams = [f"Secret{n},box{n % 2}@example.org,{'ab'[n % 2]},x" for n in range(20)]
    outliers = ["Secret20,stray@example.org,a,x", "Secret21,box1@example.org,a,x", teams[0]]
    data = "\n".join(["name,mail,team,same", *teams, *outliers])
    create_job(tmp_path, data, "max_error: 10%", "objects: name, hide_objects: true")
    with (tmp_path / "fcasite.yaml").open("a") as file:
        file.write(f"language: {language}\n")
    fcasite.build(tmp_path, output=tmp_path / "site")
    text = read_all_text(tmp_path / "site")
    assert "mail: •••" in text
    assert "Secret" not in text
    assert "example.org" not in text


@pytest.mark.parametrize("data", ["A,B\nx,y\n", "A\nx\ny\n", "A,B\nx,y\nx,y\n", "A,B\nx,\ny,\n"])
def test_report_of_minimal_table_counts_dependencies(tmp_path, data):
    create_job(tmp_path, data, "max_error: 50%", "scales: nominal")
    summary = fcasite.build(tmp_path, output=tmp_path / "site").summary["analyses"]["found"]
    table = fcasite.read_table(tmp_path / "data.csv")
    assert summary["dependencies"] == len(table.dependencies("50%"))


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("max_error: 1", "such as 1%"),
        ("max_length: -1", "cannot be"),
        ("columns: [A, Bb]", 'no column "Bb"'),
        ("columns: [A, a]", 'named "A"'),
        ("budget: 10", "max_length: 3"),
    ],
)
def test_report_with_invalid_option_raises(tmp_path, option, message):
    with pytest.raises(InputError, match=message):
        create_job(tmp_path, "A,B\nx,y\nx,z\n", option, "scales: nominal").compute_result()


@pytest.fixture
def noise(tmp_path):
    cells = np.random.default_rng(1).integers(0, 4, (40, 14))
    cells[:, 0] = cells[:, 1] // 2
    lines = [",".join(f"v{cell}" for cell in row) for row in cells]
    job = create_job(
        tmp_path, "\n".join([",".join("abcdefghijklmn"), *lines]), context="scales: nominal"
    )
    return replace(job.task, declared=False), job.analysis_type.run


def test_automatic_report_over_budget_limits_determinant_length(noise):
    task, run = noise
    with pytest.raises(BudgetExceeded):
        run(task, Work(400_000))
    result = run(task, Work(400_000, may_narrow=True))
    length = result.omission["values"]["n"]
    assert result.omission["key"] == "dependencies.narrowed"
    assert length >= 1
    expected = task.dataset.raw.select_columns().dependencies(max_length=length)
    assert result.summary["dependencies"] == len(read_rows(result, "dependencies")) == len(expected)


def test_automatic_report_over_row_limit_lists_short_determinants(noise, monkeypatch):
    task, run = noise
    monkeypatch.setattr(listings, "MAX_AUTOMATIC_ROWS", 500)
    result = run(task, Work(may_narrow=True))
    table = task.dataset.raw.select_columns()
    short = table.dependencies(max_length=result.omission["values"]["n"])
    assert 0 < len(read_rows(result, "dependencies")) == len(short) <= 500
    assert result.summary["dependencies"] == len(table.dependencies())
    assert "cover" in result.tables
