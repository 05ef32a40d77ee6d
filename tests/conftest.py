"""Settings for all the tests."""

import pytest

pytest.register_assert_rewrite("support")  # so that a failed assert there shows its values
