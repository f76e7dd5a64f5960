// Message formatting, with the catalogues and the `t` interface of the templates.
// tests/browser/test_parity.py compares it with site/i18n.py.
{
  const PLACEHOLDER = /\{(\w+(?::\w+)?)\}/;
  const numberFormats = [];

  const getMessage = (key) => fcasite.messages[key];

  /** Rounds as Python does: the exact binary value, with ties to even. */
  function formatDecimal(value, maximumFractionDigits) {
    numberFormats[maximumFractionDigits] ??= new Intl.NumberFormat("en", {
      maximumFractionDigits,
      roundingMode: "halfEven",
    });
    // Intl would round a number's shortest decimal form, in which 2.675 is a tie.
    const exactValue = Number.isInteger(value) ? value : value.toFixed(30);
    return numberFormats[maximumFractionDigits].format(exactValue);
  }

  /** With the language's separators, and at most two decimals, or three below 0.1. */
  function formatNumber(value) {
    const separators = { ",": getMessage("common.thousands"), ".": getMessage("common.decimal") };
    const text = formatDecimal(value, Math.abs(value) < 0.1 ? 3 : 2);
    return text.replace(/[,.]/g, (separator) => separators[separator]);
  }

  /** A `fraction` strictly between 0 and 1 is never rounded to 0% or 100%. */
  function formatPercent(fraction) {
    const percent = fraction % 1 ? Math.min(Math.max(100 * fraction, 0.1), 99.9) : 100 * fraction;
    const text = formatNumber(Number(formatDecimal(percent, 1)));
    return getMessage("common.percent").replace("{n}", text);
  }

  /** Creates `t`. `nouns` is the project's singular and plural word for an object, or null. */
  fcasite.createTranslator = (nouns) => {
    const getNoun = (count) =>
      nouns?.[count === 1 ? 0 : 1] ?? getMessage(count === 1 ? "common.object" : "common.objects");

    /** Formats a message as an array of strings and elements. An array value is a list of names. */
    const t = (key, parameters = {}) => {
      const values = { object: getNoun(1), objects: getNoun(2), ...parameters };
      values.Objects = values.objects[0].toUpperCase() + values.objects.slice(1);
      const template = getMessage(key)[values.n === 1 ? "one" : "other"] ?? getMessage(key);
      return template.split(PLACEHOLDER).flatMap((token, index) => {
        if (index % 2 === 0) return token;
        const [name, nounSuffix] = token.split(":");
        const value = values[name];
        const noun = nounSuffix ? ` ${getNoun(value)}` : "";
        if (typeof value === "number") return formatNumber(value) + noun;
        return Array.isArray(value) ? renderNames(value) : (value ?? `{${token}}${noun}`);
      });
    };

    const formatPlainText = (key, values) =>
      t(key, values)
        .map((token) => token.textContent ?? token)
        .join("");

    function renderNames(names) {
      const { h } = fcasite;
      const items = names.map((name) => h("b.fca-name", {}, name));
      if (items.length < 2) return items;
      const leadingItems = items.slice(0, -1).flatMap((item) => [", ", item]);
      return t("common.and", { first: h("span", {}, leadingItems.slice(1)), last: items.at(-1) });
    }

    return Object.assign(t, {
      plain: formatPlainText,
      number: formatNumber,
      percent: formatPercent,
      names: renderNames,
    });
  };

  /** Normalizes `text` for filters and search: lower case, without diacritics. */
  fcasite.foldText = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .replaceAll(">=", "≥")
      .replaceAll("<=", "≤");
}
