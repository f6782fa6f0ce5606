"""Commands, options, routes, JSON fields, tools and settings outlive their release. griffe checks the library."""

from interface import interface


def test_all_that_was_released_is_still_offered(request):
    released = (request.config.rootpath / "tests/fixtures/interface-1.txt").read_text().splitlines()
    assert sorted(set(released).difference(interface())) == []
