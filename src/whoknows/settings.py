"""Configuration, and the only code that touches the environment."""

import os
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_cache_path
from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from whoknows.errors import InvalidError

_PREFIX = "WHOKNOWS_"
_NO_TELEMETRY = {
    "ANONYMIZED_TELEMETRY": "False",
    "DO_NOT_TRACK": "1",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}


class Settings(BaseSettings):
    """Each field is also read from the environment, as `WHOKNOWS_<FIELD>`. docs/settings.md describes them."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)

    index: Path = Path("index")
    corrections: Path | None = None
    aliases: Path | None = None
    organisations: Path | None = None
    columns: dict[str, str] = Field(default_factory=dict)

    model: str | None = None
    query_prefix: str | None = None
    passage_prefix: str | None = None
    reader_model: str = "deepset/tinyroberta-squad2"
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    cache: Path = Field(default_factory=lambda: user_cache_path("whoknows"))

    max_document_mb: PositiveFloat = 50
    max_records_mb: PositiveFloat = 2000
    max_unpacked_mb: PositiveFloat = 250
    max_depth: PositiveInt = 200

    chroma_url: str | None = None
    chroma_headers: dict[str, SecretStr] = Field(default_factory=dict)
    chroma_tenant: str = "default_tenant"
    chroma_database: str = "default_database"
    chroma_ca: Path | None = None
    chroma_timeout: PositiveFloat = 10
    scheduler: str | None = None

    token: SecretStr | None = None
    allowed_hosts: str = ""
    max_upload_mb: PositiveFloat = 50

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            faults = (f"{_PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
            raise InvalidError(f"A setting is not valid. {'; '.join(faults)}.") from error
        except SettingsError as error:
            raise InvalidError(f'A setting is not valid: {error}. Write it as JSON, like {{"a": "b"}}.') from error


def silence_telemetry() -> None:
    """Call before importing a dependency that reports usage: they read these switches at import."""
    os.environ.update(_NO_TELEMETRY)
