"""Time each function and command beside a peer, on a usual input and on one ten times the size.

    python -m benchmarks.speed [NAME ...]

A NAME is a row of the table, `functions` or `commands`. A ratio is our CPU time over the peer's: the least
of a few rounds in which the two take turns. Every result is checked.
"""

import argparse
import warnings

from benchmarks.speed import commands, functions

GROUPS = {"functions": functions.CASES, "commands": commands.CASES}
HEADINGS = ["name", "peer", "usual input", "ours", "ratio", "ten times: ours", "ratio"]


def cells(case, size, rounds):
    ours, peers = zip(*case.rounds(size, rounds or case.usual_rounds), strict=True)
    cpu, peer_cpu = (min(cost.cpu for cost in side) for side in (ours, peers))
    ratio = f"{cpu / peer_cpu:.2f}" if cpu < 10 * peer_cpu else f"{cpu / peer_cpu:.0f}"
    if ours[0].clock is None:
        return [f"{cpu * 1000:.1f} ms, {ours[0].megabytes:.1f} MB", ratio]
    clock, peer_clock = (min(cost.clock for cost in side) for side in (ours, peers))
    return [f"{cpu:.2f} s, {ours[0].megabytes:.0f} MB", f"{ratio} (clock {clock / peer_clock:.2f})"]


def print_row(texts):
    print("|", " | ".join(texts), "|", flush=True)


def main():
    cases = {case.name: case for group in GROUPS.values() for case in group}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="names: " + ", ".join(cases),
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--size", type=int, help="in place of the usual input's")
    parser.add_argument("--usual", action="store_true", help="leave out the large inputs")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {*cases, *GROUPS}:
        parser.error(f"no such name: {', '.join(unknown)}")
    warnings.simplefilter("ignore")  # they would stand among the rows
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for name in arguments.names or GROUPS:
        for case in GROUPS.get(name) or [cases[name]]:
            size = case.size and (arguments.size or case.size)
            usual = cells(case, size, arguments.rounds)
            has_large = size and not arguments.usual
            large = cells(case, 10 * size, arguments.rounds) if has_large else ["", ""]
            print_row([case.name, case.peer, f"{size} {case.unit}" if size else "", *usual, *large])


if __name__ == "__main__":
    main()
