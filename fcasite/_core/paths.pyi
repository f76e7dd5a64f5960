from fcasite._core.arrays import Bits, Counts, Indices

def fill_intents(
    parents: Indices,
    starts: Counts,
    added_attributes: Indices,
    labels: Indices,
    indices: Counts,
    intents: Bits,
) -> None: ...
def compute_intent_sizes(parents: Indices, starts: Counts) -> Indices: ...
