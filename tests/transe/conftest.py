from tests.kglm.conftest import one_thread  # noqa: F401
