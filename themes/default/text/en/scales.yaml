title: Scales
intro: The original table has values such as words and numbers. A scale turns each column into attributes that either hold or don’t. That is an act of interpretation.
proposed: These scales were proposed from the data, not chosen by the author. Other scales would give other groups and rules.
left_out: 'Left out:'
reason_identifier: it names each row
reason_personal: it identifies people
reason_form_metadata: added by the survey tool
reason_free_text: free text
reason_constant: the same in every row
reason_empty: empty
reason_duplicate: only another code for an earlier column
reason_unreadable: some of its numbers or dates cannot be read
reason_too_many_values: too many values
reason_too_many_columns: to keep the results readable
type_nominal: separate values (nominal)
type_flag: yes or no (flag)
type_dichotomic: one or the other (dichotomic)
type_ordinal: in order (ordinal)
type_interordinal: at least and at most (interordinal)
type_biordinal: towards two poles (biordinal)
type_multiordinal: several orders (multiordinal)
type_contranominal: what a value is not (contranominal)
type_bins: ranges (bins)
type_custom: the author’s own
size:
  one: 1 attribute
  other: '{n} attributes'
missing:
  one: 1 value missing
  other: '{n} values missing'
value: Value
diagram: Diagram of the scale for {column}
logic: True by this scale alone
rule: Whatever has {premise} also has {conclusion}.
always: Every value has {conclusion}.
never: No value has {premise}.
exclusive: No two of these attributes occur together.
too_many: There are too many rules to list.
no_logic: None of these attributes follows from others.
define_scale: 'Scale: The recipe that turns a column of words or numbers into attributes, such as “at least 200”.'
section: From columns to attributes
teaser: How each column of the original table became attributes.
see: See each scale
