class Report:
    """Prints a Markdown table a row at a time, and remembers whether a target was missed."""

    def __init__(self):
        self.exit_status = 0
        print("| What | Measured | Target | Met |\n|---|---|---|---|")

    def add(self, what, measured, target="", is_met=True):
        verdict = ("yes" if is_met else "NO") if target else ""
        print(f"| {what[0].upper()}{what[1:]} | {measured} | {target} | {verdict} |", flush=True)
        self.exit_status |= not is_met
