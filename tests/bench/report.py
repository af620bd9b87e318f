def percentile(values, share):
    return sorted(values)[int(len(values) * share / 100)]


def report(label, value, unit="", at_most=None, at_least=None):
    number = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    verdict = ""
    if at_most is not None:
        verdict = f"{'ok' if value <= at_most else 'MISSED'}: at most {at_most:,}"
    if at_least is not None:
        verdict = f"{'ok' if value >= at_least else 'MISSED'}: at least {at_least:,}"
    print(f"  {label:<58}{number:>9} {unit:<8}{verdict}", flush=True)
