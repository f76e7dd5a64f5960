// Sorting, filtering and pagination of tables. The rows are loaded on first interaction.
{
  const { h, setChildren } = fcasite;
  const LIST_KINDS = ["attributes", "objects", "names"];
  const SEARCHABLE_KINDS = ["text", "word", ...LIST_KINDS];
  const MIN_ROWS_FOR_FILTER = 4;
  /** `column` and `sort` are keys of columns. A minus before `sort` means descending order. */
  const DEFAULT_STATE = { filter: "", column: "", sort: "", page: "" };
  const FIRST_EXCEPTION_COUNT = 3;

  function renderCellContent({ key, kind, total }, value, scope) {
    const { t } = scope;
    if (Array.isArray(value)) {
      const emptyMessage = key === "exceptions" ? "common.none" : "common.nothing";
      if (!value.length) return h("span.fca-hint", {}, t(emptyMessage));
      const count = key === "exceptions" ? FIRST_EXCEPTION_COUNT : kind === "attributes" ? 12 : 8;
      return fcasite.renderLazyList(
        t,
        value,
        (name) => fcasite.renderChip(scope, kind, name),
        count,
      );
    }
    if (kind === "cross") {
      if (value < 0)
        return h("span.fca-hint", { role: "img", "aria-label": t.plain("table.unknown") }, "?");
      return value ? h("span", { role: "img", "aria-label": t.plain("common.yes") }, "×") : null;
    }
    if (kind === "degree") {
      return h(
        "span.fca-degree",
        { style: `--degree: ${value.degree}` },
        value.numeral ?? t.number(value.degree),
      );
    }
    if (kind === "count") return [t.number(value), fcasite.renderBar(value / total)];
    if (kind === "word") return value && t(`word.${value}`);
    return kind === "text" ? value : t[kind](value);
  }

  /** A link to an object or an attribute is attached to the name in the first column. */
  const isProfileLink = ({ view }) => view === "object" || view === "attribute";

  class Table {
    sort = null;
    pageStart = 0;

    constructor(element, scope, settings) {
      Object.assign(this, settings, { element, scope, pageSize: settings.rows.length });
      this.links = this.links.filter(({ view }) => scope.views[view]);
      this.status = element.querySelector("[role=status]");
      this.headers = [...element.querySelectorAll("th")];
      this.labels = this.headers.map((header) => header.textContent);
      const listCount = this.headings.filter(({ kind }) => LIST_KINDS.includes(kind)).length;
      element
        .querySelector("table")
        .classList.toggle("fca-cards", listCount > 0 && listCount + this.headings.length > 3);
      if (this.links.some((link) => !isProfileLink(link))) {
        const label = h("span.fca-unseen", {}, scope.t("table.links"));
        this.headers.at(-1).after(h("th.fca-cell-links", { scope: "col" }, label));
      }
      this.showRows(settings.rows);
      if (!this.download || !this.count) return;
      this.addSorting();
      this.addFilter();
      if (this.count > this.pageSize) this.addPaging();
      const prefetchColumns = () => this.loadColumns().catch(() => {});
      for (const type of ["focusin", "pointerdown"])
        element.addEventListener(type, prefetchColumns);
      if (this.linked)
        fcasite.links.watchParameters(element, () => this.restoreState(this.readState()));
      else this.restoreState({ ...DEFAULT_STATE, filter: this.filter });
    }

    loadColumns() {
      this.columnsPromise ??= fcasite.tableData.loadColumns(this, this.scope);
      return this.columnsPromise.catch((error) => {
        this.columnsPromise = null;
        setChildren(this.status, this.scope.t("common.not_loaded"));
        throw error;
      });
    }

    addSorting() {
      this.headers.forEach((header, column) => {
        const isNumeric = !SEARCHABLE_KINDS.includes(this.headings[column].kind);
        const onclick = () => {
          const descending = this.sort?.column === column ? !this.sort.descending : isNumeric;
          this.setSort({ column, descending });
          this.updateSelection();
        };
        setChildren(
          header,
          h("button", { onclick, title: this.labels[column] }, header.firstChild),
        );
      });
    }

    setSort(sort) {
      this.sort = sort;
      this.sortedRows = null;
      const direction = sort?.descending ? "descending" : "ascending";
      this.headers.forEach((header, column) => {
        header.ariaSort = column === sort?.column ? direction : null;
      });
    }

    addFilter() {
      const { t } = this.scope;
      const oninput = () => this.updateSelection();
      this.input = fcasite.renderSearchField(t.plain("table.filter"), oninput);
      const options = this.headings.flatMap(({ kind }, column) =>
        SEARCHABLE_KINDS.includes(kind) ? h("option", { value: column }, this.labels[column]) : [],
      );
      const anyColumn = h("option", { value: -1 }, t("table.anywhere"));
      const attributes = {
        "aria-label": t.plain("table.side"),
        hidden: options.length < 2,
        oninput,
      };
      this.columnMenu = h("select.fca-field", attributes, anyColumn, options);
      // On Back, the browser would restore these values without an event that updates the rows.
      for (const field of [this.input, this.columnMenu]) field.setAttribute("autocomplete", "off");
      this.toolbar = h("div.fca-table-tools.fca-scripted", {
        hidden: this.count < MIN_ROWS_FOR_FILTER,
      });
      this.toolbar.append(this.input, this.columnMenu);
      this.element.prepend(this.toolbar);
    }

    addPaging() {
      const createHandler = (pageOffset) => async () => {
        if (!this.selectedRows) await this.selectRows();
        this.showPage(this.pageStart + pageOffset * this.pageSize);
        this.writeState();
        if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
      };
      const { t } = this.scope;
      this.previousButton = h(
        "button.fca-button",
        { onclick: createHandler(-1), disabled: true },
        t("common.previous"),
      );
      this.nextButton = h("button.fca-button", { onclick: createHandler(1) }, t("common.next"));
      this.status.parentNode.append(
        h("div.fca-paging.fca-scripted", {}, this.previousButton, this.nextButton),
      );
    }

    getState() {
      const getKey = (column) => this.headings[column]?.key ?? "";
      return {
        filter: this.input.value,
        column: getKey(this.columnMenu.value),
        sort: (this.sort?.descending ? "-" : "") + getKey(this.sort?.column),
        page: this.pageStart ? String(this.pageStart / this.pageSize + 1) : "",
      };
    }

    /** The name in the URL fragment of a field of the state. */
    getParameterName(field) {
      return field === "filter" ? this.name : `${this.name}.${field}`;
    }

    readState() {
      const readField = (field) => [
        field,
        fcasite.links.readParameter(this.getParameterName(field))?.[0] ?? "",
      ];
      return Object.fromEntries(Object.keys(DEFAULT_STATE).map(readField));
    }

    writeState() {
      if (!this.linked) return;
      const parameters = Object.entries(this.getState()).map(([field, value]) => [
        this.getParameterName(field),
        value ? [value] : null,
      ]);
      fcasite.links.writeParameters(Object.fromEntries(parameters));
    }

    /** Shows the rows of `state`. Unknown columns are ignored, and the page is clamped. */
    async restoreState(state) {
      if (Object.entries(this.getState()).every(([field, value]) => state[field] === value)) return;
      const findColumn = (key) => this.headings.findIndex((heading) => heading.key === key);
      const descending = state.sort.startsWith("-") && findColumn(state.sort) < 0;
      const column = findColumn(state.sort.slice(descending ? 1 : 0));
      this.setSort(column < 0 ? null : { column, descending });
      this.input.value = state.filter;
      this.columnMenu.value = findColumn(state.column);
      if (this.columnMenu.selectedIndex < 0) this.columnMenu.value = -1;
      this.toolbar.hidden &&= !state.filter;
      await this.selectRows();
      const pageCount = Math.ceil(this.selectedRows.length / this.pageSize);
      const page = Math.min(Number.parseInt(state.page, 10), pageCount);
      if (page > 1) this.showPage((page - 1) * this.pageSize);
      if (this.linked && state.filter) this.element.scrollIntoView();
    }

    /** Applies a change of the filter, the column or the sort order, from the first page. */
    updateSelection() {
      this.pageStart = 0;
      this.writeState();
      return this.selectRows();
    }

    async selectRows() {
      const { filterRows, sortRows } = fcasite.tableData;
      this.columns = await this.loadColumns();
      this.sortedRows ??= sortRows(
        this.count,
        this.columns[this.sort?.column],
        this.sort?.descending,
      );
      const searchedColumns =
        this.columnMenu.value < 0 ? this.columns : [this.columns[this.columnMenu.value]];
      this.selectedRows = filterRows(searchedColumns, this.sortedRows, this.input.value);
      this.showPage(0);
    }

    showPage(start) {
      const n = this.selectedRows.length;
      const rows = this.selectedRows.slice(start, start + this.pageSize);
      this.pageStart = start;
      this.showRows(rows.map((row) => this.columns.map((column) => column.getCell(row))));
      const key = !n ? "none" : n < this.count ? "matching" : rows.length < n ? "range" : "all";
      const values = { first: start + 1, last: start + rows.length, n, total: this.count };
      setChildren(this.status, this.scope.t(`table.${key}`, values));
      if (!this.nextButton) return;
      this.previousButton.disabled = start === 0;
      this.nextButton.disabled = start + this.pageSize >= n;
    }

    showRows(rows) {
      setChildren(
        this.element.querySelector("tbody"),
        rows.map((row) => this.renderRow(row)),
      );
    }

    renderRow(values) {
      const cells = this.headings.map((heading, column) =>
        h(
          `td.fca-cell-${heading.kind}`,
          { "data-label": this.labels[column] },
          renderCellContent(heading, values[column], this.scope),
        ),
      );
      const getValues = (key) =>
        [values[this.headings.findIndex((heading) => heading.key === key)]].flat();
      const trailingLinks = this.links.flatMap((link) => {
        const parameters = Object.entries(link.columns).map(([name, key]) => [
          name,
          getValues(key),
        ]);
        const href = this.scope.getViewUrl(link.view, {
          ...Object.fromEntries(parameters),
          ...link.constants,
        });
        if (!isProfileLink(link)) return h("a", { href }, this.scope.t(`table.link_${link.view}`));
        setChildren(cells[0], h("a", { href }, values[0]));
        return [];
      });
      return h(
        "tr",
        {},
        cells,
        trailingLinks.length > 0 && h("td.fca-cell-links", {}, trailingLinks),
      );
    }
  }

  fcasite.components.table = (...args) => new Table(...args);
}
