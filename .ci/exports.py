"""A griffe extension: only what `whoknows` exports is public, and its submodules may change freely."""

import griffe


class ExportsOnly(griffe.Extension):
    """Griffe takes every module without a leading underscore for public."""

    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        """Hides the submodules."""
        for module in pkg.modules.values():
            module.public = False
