"""Verifies that an index's stores agree."""

from whoknows.indexing.workspace import Workspace
from whoknows.store.database import DamagedError


def problems(workspace: Workspace) -> list[str]:
    """What is wrong, each with its remedy. It takes the writer's lock, so that nothing moves while it looks."""
    try:
        with workspace.existing() as writer:
            if damage := writer.faults():
                return [f"The catalog is damaged: {damage[0]}. Run `whoknows index --rebuild`."]
            found = workspace.generations.faults(writer)
            if waiting := writer.vectors.count_waiting():
                found.append(f"{waiting:,} passages have no vector")
            if writer.state.is_erasing:
                found.append("an erasure was interrupted")
            found += [
                f"the server at {url} still has the vectors of erased people" for url in writer.state.unerased_servers
            ]
            return [f"{fault[0].upper()}{fault[1:].rstrip('.')}. Run `whoknows index`." for fault in found]
    except DamagedError as error:
        return [str(error)]
