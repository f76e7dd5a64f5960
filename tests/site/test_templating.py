import jinja2

from fcasite.site.templating import compile_templates, create_environment


def render_page(tmp_path):
    jinja = create_environment(jinja2.FileSystemLoader(tmp_path), tmp_path / "translations")
    return jinja.get_template("page.html").render(name="<b>")


def test_compiled_template_is_used_until_source_changes(tmp_path, monkeypatch):
    (tmp_path / "page.html").write_bytes(b"Hello {{ name }}")
    compile_templates(tmp_path, tmp_path / "translations")
    with monkeypatch.context() as patch:
        patch.delattr(jinja2.Environment, "compile")
        assert render_page(tmp_path) == "Hello &lt;b&gt;"
    for greeting in ("Howdy", "Hallo"):
        (tmp_path / "page.html").write_bytes(f"{greeting} {{{{ name }}}}".encode())
        assert render_page(tmp_path) == f"{greeting} &lt;b&gt;"
