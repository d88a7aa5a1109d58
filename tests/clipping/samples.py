import base64

from tests.articles.pages import paragraphs, story

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
PNG_INSIDE = "data:image/png;base64," + base64.b64encode(PNG).decode()


def illustrated(*sources):
    return story(
        paragraphs(3) + "".join(f'<img src="{source}" alt="A boat">' for source in sources) + paragraphs(3, 3)
    )


def clip_settings(**values):
    return {f"MODEL_SCRAPER_CLIP_{name.upper()}": value for name, value in values.items()}
