"""Read the exports of Telegram, Discord and WhatsApp chats. No URL in them is ever fetched."""

from chatfiles.messages import Attachment, Author, Chat, Message
from chatfiles.reading import read_chats

__all__ = ["Attachment", "Author", "Chat", "Message", "read_chats"]
