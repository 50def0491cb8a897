"""The people beyond the room whom a call or a written message can reach."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, SecretStr, SerializationInfo, field_serializer

WITH_SECRETS = {"with_secrets": True}
"""The serialisation context for the person's own file. Without it, an address is written as asterisks."""
MOST_CONTACTS = 20
LONGEST_NAME = 60
LONGEST_ADDRESS = 2000


class Contact(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    address: Annotated[SecretStr, Field(min_length=1, max_length=LONGEST_ADDRESS)]
    """An Apprise address. It often holds a password or a token."""
    gets_calls: bool = True
    """Otherwise they get only the messages that are written to them."""

    @field_serializer("address", when_used="json")
    def _hidden_unless_asked_for(self, address: SecretStr, info: SerializationInfo) -> str:
        return address.get_secret_value() if info.context == WITH_SECRETS else str(address)


Contacts = Annotated[tuple[Contact, ...], Field(max_length=MOST_CONTACTS)]
