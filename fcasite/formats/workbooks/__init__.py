"""What a workbook holds besides cell values: hidden cells, merged ranges and number formats."""
