"""The statistics of the fairness tests."""

import math

# Seeds are fixed, so a test never fails by chance. A fair dealer would pass 99.99% of other seeds.
MOST_DEVIATIONS = 4


def chi_square_deviations(counts, taken=0.0):
    """How many standard deviations these counts are from being equally likely (Wilson-Hilferty).

    `taken` is the share of the places that each sample fills without replacement. That makes the
    counts more even than independent draws would be.
    """
    places, mean = len(counts), sum(counts) / len(counts)
    statistic = sum((count - mean) ** 2 for count in counts) / mean
    if taken:
        statistic *= (places - 1) / places / (1 - taken)
    variance = 2 / 9 / (places - 1)
    return ((statistic / (places - 1)) ** (1 / 3) - 1 + variance) / math.sqrt(variance)
