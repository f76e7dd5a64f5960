# The keys that end in _prefixes, _words and _verbs are word lists, by which flags and phrases are inflected.
row: row
rows: rows
connective: where
state_prefixes: is are
possession_prefixes: has have
event_verbs: survived/survive died/die churned/churn voted/vote passed/pass failed/fail responded/respond recovered/recover graduated/graduate defaulted/default relapsed/relapse returned/return attended/attend participated/participate purchased/purchase subscribed/subscribe converted/convert clicked/click applied/apply resigned/resign smoked/smoke worked/work moved/move won/win paid/pay
state_words: married divorced single employed unemployed retired insured admitted accepted approved rejected arrested released treated censored vaccinated infected female male black white hispanic alive dead pregnant obese urban rural foreign active public private
possession_words: diabetes hypertension cancer asthma insurance children kids plan card loan mortgage subscription
event_words: churn/churned survival/survived death/died
plural_verbs: is/are has/have was/were does/do can/can cannot/cannot had/had did/did
phrase_group: where the {row} {column}
phrase_outcome: are cases where the {row} {column}
phrase_label: '{column}'
plural_phrase_group: that {column}
plural_phrase_outcome: '{column}'
not_phrase_group: where it is not true that the {row} {column}
not_phrase_outcome: are cases where it is not true that the {row} {column}
not_phrase_label: not “{column}”
flag_group: marked {column}
flag_outcome: are marked {column}
flag_label: '{column}'
not_flag_group: not marked {column}
not_flag_outcome: are not marked {column}
not_flag_label: not {column}
event_group: that {column}
event_outcome: '{column}'
not_event_group: that did not {column}
not_event_outcome: did not {column}
state_group: that are {column}
state_outcome: are {column}
not_state_group: that are not {column}
not_state_outcome: are not {column}
possession_group: with {column}
possession_outcome: have {column}
not_possession_group: without {column}
not_possession_outcome: do not have {column}
value_group: where {column} is {value}
value_outcome: have “{value}” as their {column}
value_label: '{column}: {value}'
not_value_group: where {column} is not {value}
not_value_outcome: do not have “{value}” as their {column}
not_value_label: '{column}: not {value}'
range_group: where {column} is {value}
range_outcome: have {column} {value}
range_label: '{column} {value}'
item_group: where {column} includes {value}
item_outcome: have “{value}” in their {column}
item_label: '{column}: {value}'
not_item_group: where {column} does not include {value}
not_item_outcome: do not have “{value}” in their {column}
not_item_label: '{column}: not {value}'
answer_group: that answered {value} to “{column}”
answer_outcome: answered {value} to “{column}”
answer_label: '{column} {value}'
not_answer_group: that gave an answer other than {value} to “{column}”
not_answer_outcome: gave an answer other than {value} to “{column}”
not_answer_label: '{column} Not {value}'
choice_group: that chose {value} for “{column}”
choice_outcome: chose {value} for “{column}”
choice_label: '{column} {value}'
not_choice_group: that did not choose {value} for “{column}”
not_choice_outcome: did not choose {value} for “{column}”
not_choice_label: '{column} Not {value}'
bound: of {value}
number_at_least: '{value} or more'
number_above: over {value}
number_at_most: '{value} or less'
number_below: under {value}
date_at_least: '{value} or later'
date_above: after {value}
date_at_most: '{value} or earlier'
date_below: before {value}
rank_at_least: '{value} or higher'
rank_above: above {value}
rank_at_most: '{value} or lower'
rank_below: below {value}
at_least_and_at_most: from {low} to {high}
at_least_and_below: from {low} to under {high}
above_and_at_most: over {low} and up to {high}
above_and_below: over {low} and under {high}
quoted: “{value}”
sex_words: sex/female sex/male gender/female gender/male
sex_outcome: are {value}
not_sex_outcome: are not {value}
number_outcome: have {column} equal to {value}
not_number_outcome: have {column} other than {value}
question_group: that answered yes to “{column}”
question_outcome: answered yes to “{column}”
not_question_group: that answered no to “{column}”
not_question_outcome: answered no to “{column}”
remainder_group: where {column} has one of its rarer values
remainder_outcome: have one of the rarer values of {column}
remainder_label: '{column}: rarer values'
not_remainder_group: where {column} has one of its most frequent values
not_remainder_outcome: have one of the most frequent values of {column}
not_remainder_label: '{column}: most frequent values'
# A header that names what is counted, such as "number of late pickups". The group is the plural noun.
count_pattern: '(?:(?:number|num|no|n) (?:of )?)?(?!.*\b(?:in|of|per|at|on|for|to|with|by|since|series|species|status|[a-z]+ics)\b)((?:[a-z]+ )*(?:[a-z][a-z]+[b-hj-np-rtv-z]s|children))'
count_group: with {value} {column}
count_outcome: have {value} {column}
respondent: respondent
respondents: respondents
further_choice_group: that chose {value}
further_choice_outcome: chose {value}
not_further_choice_group: that did not choose {value}
not_further_choice_outcome: did not choose {value}
negation_words: not no never
article_words: a an the
noun: '{row}'
person_words: respondent person customer client passenger patient student pupil employee applicant participant member user voter player child adult woman man guest visitor subscriber resident worker teacher candidate
person_connectives: that/who where/whose
function_words: and or not no none is are have has with of to in before after other
quoted_value_group: where {column} is “{value}”
not_quoted_value_group: where {column} is not “{value}”
