from fcasite._core.arrays import Bits, Counts, Floats, Indices
from fcasite._core.budget import Budget

def compute_table_log_p_values(tables: Counts) -> Floats: ...
def split_columns(columns: Bits, positives: Bits, negatives: Bits) -> tuple[Bits, int]: ...
def search_subgroups(
    columns: Bits,
    known_columns: Bits,
    known_indices: Indices,
    positive_words: int,
    groups: Indices,
    unknown_positives: Indices,
    max_per_group: int,
    log_levels: Floats,
    significant: bool,
    top: int,
    partition: int,
    partition_count: int,
    budget: Budget,
) -> Floats: ...
