"""What a page says in place of a list: that it has run out, or that something is wrong. Model-written."""

from __future__ import annotations

import re
from functools import cache

from model_scraper.pagination import size_words
from model_scraper.pagination.sizes import any_word, plain

# For each language: no more entries; an error, a block or a login; a heading over entries that stand in.
# fmt: off
_PHRASES: dict[str, tuple[str, str, str]] = {
    "cs": ("žádné výsledky, žádné produkty, nic nenalezeno",
           "došlo k chybě, stránka nenalezena, přístup odepřen", "mohlo by vás zajímat, doporučujeme"),
    "de": ("keine ergebnisse, keine treffer, keine produkte, keine weiteren, keine artikel",
           "fehler aufgetreten, schiefgelaufen, schief gelaufen, seite nicht gefunden,"
           " zugriff verweigert, später erneut, später noch einmal, kein roboter, bitte melden sie sich an",
           "könnte ihnen auch gefallen, könnte sie auch interessieren, beliebte, empfehlungen"),
    "en": ("no results, no more, no products, no items, no matches, no matching, no records, no entries,"
           " no posts, no jobs, no listings, nothing found, nothing more, end of results, end of the list,"
           " reached the end",
           "went wrong, page not found,"
           " error occurred, error has occurred, an error, server error, oops, sorry,"
           " not found, could not be found, could not find, couldn't find, can't find, could not load,"
           " couldn't load, could not be loaded, try again, access denied, forbidden, blocked,"
           " too many requests, rate limit*, unusual traffic, captcha, a robot, are human, are a human,"
           " checking your browser, just a moment, unavailable, maintenance, session expired,"
           " session has expired, please log in, please sign in, log in to, sign in to, login required",
           "may also like, might also like, may like, might like, popular, recommended, bestsellers,"
           " best sellers, featured, trending, meanwhile"),
    "es": ("sin resultados, no hay resultados, no hay más, no hay productos, no se encontraron",
           "algo salió mal, algo ha ido mal, un error, página no encontrada, acceso denegado,"
           " inténtalo de nuevo, un robot, lo sentimos",
           "te puede interesar, te puede gustar, recomendados, más vendidos"),
    "fr": ("aucun résultat, aucun produit, aucun article, plus de résultats disponibles",
           "une erreur, page introuvable, page non trouvée, accès refusé, réessayer, un robot, désolé*",
           "vous aimerez aussi, pourriez aimer, recommandés, meilleures ventes"),
    "it": ("nessun risultato, nessun prodotto",
           "un errore, andato storto, pagina non trovata, accesso negato, riprova",
           "potrebbe piacerti, potrebbe interessarti, più venduti"),
    "ja": ("該当する商品がありません, 見つかりませんでした, 結果はありません",
           "エラーが発生, ページが見つかりません, アクセスが拒否, ロボットではありません", "おすすめ"),
    "ko": ("결과가 없습니다", "오류가 발생, 페이지를 찾을 수 없, 접근이 거부", "추천 상품"),
    "nl": ("geen resultaten, geen producten",
           "iets misgegaan, fout opgetreden, pagina niet gevonden, geen toegang",
           "ook interessant, aanbevolen"),
    "pl": ("brak wyników, brak produktów",
           "wystąpił błąd, poszło nie tak, nie znaleziono strony, odmowa dostępu",
           "może cię zainteresować, polecane"),
    "pt": ("nenhum resultado, nenhum produto, sem resultados",
           "ocorreu um erro, algo deu errado, página não encontrada, acesso negado, tente novamente",
           "pode gostar, mais vendidos"),
    "ru": ("ничего не найдено, нет результатов, нет товаров",
           "произошла ошибка, пошло не так, страница не найдена, доступ запрещ*, не робот,"
           " попробуйте позже", "может понравиться, рекомендуем, популярные"),
    "sv": ("inga resultat, inga träffar, inga produkter", "något gick fel, ett fel, sidan hittades inte",
           "kanske också gillar, populära"),
    "tr": ("sonuç bulunamadı, ürün bulunamadı", "hata oluştu, sayfa bulunamadı, erişim engellendi",
           "önerilen"),
    "zh": ("没有更多, 暂无数据, 没有找到相关, 沒有更多",
           "出错了, 发生错误, 页面不存在, 访问被拒绝, 验证码, 稍后再试", "猜你喜欢, 为你推荐"),
}
# fmt: on
# These are also what shops sell, or what a sound page says in passing.
_AMBIGUOUS = re.compile(
    "sorry|désolé.*|lo sentimos|unavailable|maintenance|blocked|forbidden|captcha|rate limit.*|(?:a|un) robot"
    "|(?:log|sign) in to|please (?:log|sign) in|bitte melden sie sich an|.*(?:n't|not) find"
    "|not found|are (?:a )?human|try again|just a moment|验证码"
)


def says_no_more(text: str) -> list[str]:
    """Return the phrases in the text that say that a list has no more entries."""
    return _found(0, text)


def says_none_found(text: str) -> list[str]:
    """Return the phrases in the text that say that nothing was found."""
    return says_no_more(text) + _no_results().findall(plain(text))


def says_trouble(text: str) -> list[str]:
    """Return the phrases in the text that tell of an error, a block or a login."""
    return _found(1, text)


def says_error(text: str) -> list[str]:
    """Return those of `says_trouble` that can hardly mean anything else."""
    return [phrase for phrase in says_trouble(text) if not _AMBIGUOUS.fullmatch(phrase)]


def says_stand_ins(text: str) -> list[str]:
    """Return the phrases in the text that head entries which were not asked for."""
    return _found(2, text)


def _found(kind: int, text: str) -> list[str]:
    return sorted(set(_pattern(kind).findall(plain(text))))


@cache
def _pattern(kind: int) -> re.Pattern[str]:
    return re.compile(any_word(entries[kind] for entries in _PHRASES.values()))


@cache
def _no_results() -> re.Pattern[str]:
    results = any_word(entries[size_words.KINDS.index("results")] for entries in size_words.WORDS.values())
    return re.compile(rf"(?<![\d.,] )(?<![\w.,(-])0 ?{results}|(?:did not|didn't) match|returned no|found no")
