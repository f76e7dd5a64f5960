# The keys that end in _prefixes, _words and _verbs are word lists, by which flags and phrases are inflected.
row: Zeile
rows: Zeilen
connective: mit
state_prefixes: is ist
possession_prefixes: has hat
event_verbs: ''
event_words: ''
state_words: ''
possession_words: ''
plural_verbs: ''
phrase_group: mit der Eigenschaft „{row} {column}“
phrase_outcome: haben die Eigenschaft „{row} {column}“
phrase_label: '{column}'
plural_phrase_group: mit der Eigenschaft „{column}“
plural_phrase_outcome: '{column}'
not_phrase_group: ohne die Eigenschaft „{row} {column}“
not_phrase_outcome: haben nicht die Eigenschaft „{row} {column}“
not_phrase_label: nicht „{column}“
flag_group: mit dem Merkmal {column}
flag_outcome: haben das Merkmal {column}
flag_label: '{column}'
not_flag_group: ohne das Merkmal {column}
not_flag_outcome: haben nicht das Merkmal {column}
not_flag_label: nicht {column}
event_group: mit dem Merkmal {column}
event_outcome: haben das Merkmal {column}
not_event_group: ohne das Merkmal {column}
not_event_outcome: haben nicht das Merkmal {column}
state_group: mit dem Merkmal {column}
state_outcome: sind {column}
not_state_group: ohne das Merkmal {column}
not_state_outcome: sind nicht {column}
possession_group: mit {column}
possession_outcome: haben {column}
not_possession_group: ohne {column}
not_possession_outcome: sind ohne {column}
value_group: mit {column} „{value}“
value_outcome: haben bei {column} den Wert „{value}“
value_label: '{column}: {value}'
not_value_group: mit {column} ungleich „{value}“
not_value_outcome: haben bei {column} nicht den Wert „{value}“
not_value_label: '{column}: nicht {value}'
range_group: mit {column} {value}
range_outcome: haben bei {column} einen Wert {value}
range_label: '{column} {value}'
item_group: mit „{value}“ unter {column}
item_outcome: haben „{value}“ unter {column}
item_label: '{column}: {value}'
not_item_group: ohne „{value}“ unter {column}
not_item_outcome: haben „{value}“ nicht unter {column}
not_item_label: '{column}: nicht {value}'
answer_group: mit der Antwort {value} auf „{column}“
answer_outcome: haben die Antwort {value} auf „{column}“
answer_label: '{column} {value}'
not_answer_group: mit einer anderen Antwort als {value} auf „{column}“
not_answer_outcome: haben eine andere Antwort als {value} auf „{column}“
not_answer_label: '{column} Nicht {value}'
choice_group: mit der Auswahl {value} bei „{column}“
choice_outcome: haben die Auswahl {value} bei „{column}“
choice_label: '{column} {value}'
not_choice_group: ohne die Auswahl {value} bei „{column}“
not_choice_outcome: haben nicht die Auswahl {value} bei „{column}“
not_choice_label: '{column} Nicht {value}'
bound: '{value}'
number_at_least: ab {value}
number_above: über {value}
number_at_most: bis {value}
number_below: unter {value}
date_at_least: ab {value}
date_above: nach {value}
date_at_most: bis {value}
date_below: vor {value}
rank_at_least: ab {value}
rank_above: über {value}
rank_at_most: bis {value}
rank_below: unter {value}
at_least_and_at_most: von {low} bis {high}
at_least_and_below: von {low} bis unter {high}
above_and_at_most: über {low} bis {high}
above_and_below: über {low} und unter {high}
quoted: „{value}“
sex_words: geschlecht/weiblich geschlecht/männlich
sex_outcome: sind {value}
not_sex_outcome: sind nicht {value}
number_outcome: haben bei {column} den Wert {value}
not_number_outcome: haben bei {column} nicht den Wert {value}
question_group: mit der Antwort „Ja“ auf „{column}“
question_outcome: haben die Antwort „Ja“ auf „{column}“
not_question_group: mit der Antwort „Nein“ auf „{column}“
not_question_outcome: haben die Antwort „Nein“ auf „{column}“
remainder_group: mit einem der selteneren Werte bei {column}
remainder_outcome: haben bei {column} einen der selteneren Werte
remainder_label: '{column}: seltenere Werte'
not_remainder_group: mit einem der häufigsten Werte bei {column}
not_remainder_outcome: haben bei {column} einen der häufigsten Werte
not_remainder_label: '{column}: häufigste Werte'
count_pattern: ''
count_group: mit {value} {column}
count_outcome: haben {value} {column}
respondent: Person
respondents: Personen
further_choice_group: mit der Auswahl {value}
further_choice_outcome: haben die Auswahl {value}
not_further_choice_group: ohne die Auswahl {value}
not_further_choice_outcome: haben nicht die Auswahl {value}
negation_words: nicht kein keine nie
article_words: ''
noun: '{row}'
person_words: ''
person_connectives: ''
function_words: ''
quoted_value_group: mit {column} „{value}“
not_quoted_value_group: mit {column} ungleich „{value}“
