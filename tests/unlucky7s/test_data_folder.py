import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.private_files import new_private_file
from unlucky7s import data_folder


def test_rivals_agree_on_one_private_key(tmp_path):
    folder = tmp_path / "new" / "data"
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(data_folder.secret_key, [folder] * 16))
    (path,) = folder.iterdir()
    assert keys == {path.read_text()}
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_empty_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        data_folder.secret_key(tmp_path)


def test_a_failed_write_leaves_nothing(tmp_path):
    def write():
        with new_private_file(tmp_path / "backup.zip", replace=True) as file:
            file.write(b"half")
            raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        write()
    assert not list(tmp_path.iterdir())
