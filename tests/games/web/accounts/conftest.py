from tests.games.web.lobby.conftest import _site, as_user, host, room  # noqa: F401
from tests.invited import site_with_mail  # noqa: F401
