"""Which embedding model an index gets."""

from contextlib import suppress
from dataclasses import dataclass, replace

from whoknows.errors import ModelError
from whoknows.models import presets
from whoknows.models.model_registry import ModelRegistry, ModelVersion
from whoknows.settings import Settings
from whoknows.store.database import State
from whoknows.store.writer import Writer


@dataclass(frozen=True)
class ModelChoice:
    """A named model wins, then the recorded one. A first sync and a rebuild choose by the size of the folder."""

    settings: Settings
    models: ModelRegistry
    rebuild: bool

    def settled(self, state: State) -> ModelVersion | None:
        """The model, or None if the size of the folder will decide."""
        recorded = None if self.rebuild else state.model
        if self.settings.model:
            return self._installed(presets.model_named(self.settings.model), recorded)
        return self._installed(recorded.name, recorded) if recorded else None

    def by_size(self, writer: Writer) -> ModelVersion:
        """The preset for as many passages as the catalog has."""
        return self._installed(self._preset_for(writer))

    def first(self, writer: Writer) -> ModelVersion:
        """While nothing else answers, `fast` goes first, so that no folder waits longer than a larger one would."""
        fast = presets.model_named("fast")
        if self._preset_for(writer) != fast and not self.models.has_gpu():
            with suppress(ModelError):  # A machine without a network may have the other preset alone.
                model = self._installed(fast)
                writer.record(is_model_provisional=True)
                return model
        return self.by_size(writer)

    def _preset_for(self, writer: Writer) -> str:
        passages = writer.vectors.count_passages(at_most=presets.MOST_PASSAGES_FOR_BEST + 1)
        return presets.default_model(passages, self.models.has_gpu())

    def _installed(self, name: str, recorded: ModelVersion | None = None) -> ModelVersion:
        """The version on this machine. A model keeps its recorded prefixes until others are set."""
        settings, model = self.settings, ModelVersion.installed(name)
        if (settings.query_prefix, settings.passage_prefix) != (None, None):
            return replace(model, query_prefix=settings.query_prefix, passage_prefix=settings.passage_prefix)
        if recorded and recorded.name == model.name:
            return replace(recorded, fingerprint=model.fingerprint)
        return model
