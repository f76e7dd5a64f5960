table_intro: Each row is one {object}. Each cell says how far it has the attribute, from 0 (not at all) to 1 (fully). The stronger the colour, the higher the degree.
legend: The grades
partial: '{Objects} that fall short of a condition can still meet it in part. They stand with that degree in brackets, and count as that much.'
partial_short: Some {objects} count only in part, so a count need not be whole.
goedel: This report uses Gödel logic. A row that falls short of a condition meets it to the lowest of the degrees that fall short.
lukasiewicz: This report uses Łukasiewicz logic. A row meets a condition to the degree 1, less its largest shortfall.
term: 'this table is a fuzzy context, and its groups are fuzzy concepts.'
plain_term: this table is a many-valued context. Groups and rules treat each attribute at each grade as one of its own.
at_least: at least {grade}
unknown: not known
alike: '{share} alike'
define_degree: 'Degree: How far an object has an attribute, from 0 (not at all) to 1 (fully). The degrees that a table uses are its grades.'
define_fuzzy: 'Fuzzy concept: A concept whose objects and attributes belong to it to a degree. Its support is the sum of its objects’ degrees.'
