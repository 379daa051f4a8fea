"""Network files."""

import numpy as np
import pytest

from crownhead import CrownheadError
from crownhead.engine.eval.network import WEIGHTS_FOLDER, read_network

SHIPPED = WEIGHTS_FOLDER / "standard.npz"


@pytest.mark.parametrize("content", [b"", b"junk", b"PK\x03\x04junk", SHIPPED.read_bytes()[:5000]], ids=len)
def test_junk_is_refused_by_name(content, tmp_path):
    (tmp_path / "net.npz").write_bytes(content)
    with pytest.raises(CrownheadError, match=r"net\.npz.* is not a Crownhead network"):
        read_network(tmp_path / "net.npz")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"first": np.zeros(3)}, "'first' is missing, or of the wrong size"),
        ({"scale": np.array("x")}, "'scale' is missing, or of the wrong size or type"),
        ({"scale": np.nan}, "not finite"),
        ({"shape": [1, 2, 3]}, "its shape is"),
    ],
)
def test_a_wrong_array_is_named(change, complaint, tmp_path):
    with np.load(SHIPPED) as arrays:
        np.savez(tmp_path / "net.npz", **{**arrays, **change})
    with pytest.raises(CrownheadError, match=complaint):
        read_network(tmp_path / "net.npz")
