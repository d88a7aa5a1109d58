"""An OpenAI-compatible server. The `openai` package is used here and nowhere else."""

from __future__ import annotations

import asyncio
import os
from dataclasses import dataclass
from importlib.util import find_spec

from model_scraper.asking import Unanswered
from model_scraper.crawl.errors import SetupError


@dataclass(frozen=True)
class Server:
    model: str
    timeout: int  # seconds for an answer, with the client's own retries

    def __post_init__(self) -> None:
        if find_spec("openai") is None:
            raise SetupError("a language model needs the `llm` extra: pip install openai")
        if not (os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")):
            raise SetupError(
                "a language model needs the variable OPENAI_API_KEY, or OPENAI_BASE_URL for your own server."
            )

    def reply_to(self, question: str) -> str | None:
        """Return the model's text, or raise ``Unanswered``. It blocks, so call it in a thread."""
        import openai

        try:
            # The client's own timeout is for each read and each retry, so it sets no limit.
            return asyncio.run(asyncio.wait_for(self._complete(question), self.timeout))
        except (asyncio.TimeoutError, openai.APITimeoutError):
            raise Unanswered(f"it did not answer in {self.timeout} s") from None
        except openai.APIStatusError as error:  # the server's words may repeat the key
            raise Unanswered(f"its server answered with status {error.status_code}") from None
        except openai.APIConnectionError:
            raise Unanswered("its server could not be reached") from None
        except Exception as error:
            raise Unanswered(f"its server gave no chat completion ({type(error).__name__})") from None

    async def _complete(self, question: str) -> str | None:
        from openai import AsyncOpenAI

        # The client insists on a key, and a local server often has none.
        async with AsyncOpenAI(api_key=os.environ.get("OPENAI_API_KEY") or "none") as client:
            completion = await client.chat.completions.create(
                model=self.model, messages=[{"role": "user", "content": question}]
            )
        return completion.choices[0].message.content
