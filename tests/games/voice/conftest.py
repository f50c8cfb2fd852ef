from tests.games.services.conftest import clock  # noqa: F401
