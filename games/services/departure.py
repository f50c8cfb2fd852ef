"""Released names, which now live in `account_deletion` and `games.models.game`."""

from games.models.game import FORMER_PLAYER
from games.services.account_deletion import delete_account

__all__ = ["FORMER_PLAYER", "delete_account"]
