def percentile(values, share):
    return sorted(values)[int(len(values) * share / 100)]


def report(label, value, unit="", at_most=None):
    number = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    verdict = (
        "" if at_most is None else f"{'ok' if value <= at_most else 'MISSED'}: at most {at_most:,}"
    )
    print(f"  {label:<58}{number:>9} {unit:<6}{verdict}", flush=True)
