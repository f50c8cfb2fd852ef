"""A plan read back in plain sentences."""

from games.engine.plans import Plan
from games.wording import suit_name


def describe_plan(plan: Plan) -> list[str]:
    """In the order in which the parts are tried. Empty for no plan."""
    sentences = [f"Play {plan.queued} to this trick."] if plan.queued else []
    if plan.lead:
        sentences.append(f"The next time I lead, lead {plan.lead}.")
    sentences += [f"If {suit_name(tile.suit)} are led, play {tile}." for tile in plan.follows]
    if plan.duck:
        sentences.append("Duck when I can.")
    if plan.sloughs:
        sentences.append(f"When I can't follow, slough {', then '.join(map(str, plan.sloughs))}.")
    return sentences
