title: In detail
choose: Choose a name or an attribute in the data.
row: Row {name}
gaps: Nothing is recorded for {columns}.
similar: Most alike
same: has just the same attributes
in_common: shares {n} of the {total} attributes
same_known: is the same wherever both are known
in_common_known: shares {n} of the {total} attributes known for both
sources: What always brings it along
