title: Im Einzelnen
choose: Wählen Sie in den Daten einen Namen oder ein Merkmal.
row: Zeile {name}
gaps: Für {columns} ist nichts erfasst.
similar: Am ähnlichsten
same: hat genau dieselben Merkmale
in_common: teilt {n} der {total} Merkmale
same_known: stimmt überein, soweit beide bekannt sind
in_common_known: teilt {n} der {total} Merkmale, die für beide bekannt sind
sources: Woraus es immer folgt
