"""Word lists, model-written: what class names call the parts of a page, and what notices say."""

from model_scraper.document.furniture import WORDS, words_for

_NO_CLUTTER = {"header", "cart", "carousel", "filter", "consent", "comments"}

# Words of class names, ids and roles. The first role that a name has, in this order, is its role.
NAME_WORDS = {
    "consent": words_for("consent") + " gdpr ccpa",
    "comments": """comment comments commentlist discussion replies reply respond kommentar kommentare
        comentario comentarios commentaire commentaires commenti komentar komentare komentarze""",
    "clutter": words_for(*WORDS.keys() - _NO_CLUTTER)
    + """ ad adv adverts advertising adsense sponsor promos promotion banner rail masthead paging
        toolbar share shares sharing sharebar social follow relatedposts recirc recirculation readmore
        morestories alsoread readalso readnext seealso latest excerpt teaser teasers subscribe subscription
        signup login signin register donate donation cta overlay dialog alertdialog lightbox tags taglist
        categories rating ratings vote poll print noprint nocontent disclaimer disclosure copyright
        complementary contentinfo search prev previous next btn button toc bio tooltip
        werbung anzeige publicidad publicidade pubblicita reklama relacionadas relacionados""",
    "caption": "caption captions figcaption credit credits cutline gallery slideshow carousel slider",
    "byline": """byline author authors meta metadata date dateline timestamp time published updated posted
        postinfo postmeta autor auteur""",
}
# A name that starts with one of these tells of a state or a topic: "has-sidebar", "tag-cookies".
STATE_WORDS = "has no with without not tag category cat format type status topic"

# A text with one of these topics and one of these phrases is a consent notice.
CONSENT_TOPIC = "cookie куки consent einwilligung consentement consentimiento souhlas クッキー 쿠키"
CONSENT_PHRASES = {
    "en": "we use|we and our|site uses|you agree|you consent|your consent|accept all"
    "|your preferences|by continuing",
    "de": "wir verwenden|wir nutzen|wir und unsere|website verwendet|ihre einwilligung|alle akzeptieren",
    "fr": "nous utilisons|nos partenaires|site utilise|vous acceptez|votre consentement|tout accepter",
    "es": "utilizamos|usamos|nuestros socios|sitio utiliza|su consentimiento|tu consentimiento",
    "it": "utilizziamo|sito utilizza|nostri partner|tuo consenso",
    "pt": "site utiliza|site usa|nossos parceiros|você concorda",
    "nl": "wij gebruiken|we gebruiken|maakt gebruik van",
    "cs": "používáme|web používá|váš souhlas",
    "pl": "używamy|strona korzysta|strona używa|wykorzystujemy",
    "ru": "мы используем|сайт использует|вы соглашаетесь",
    "ja": "を使用して|に同意",
    "zh": "我们使用|网站使用|您同意",
}
# What the rest of such a notice speaks of.
PRIVACY_WORDS = {
    "en": "privacy|personal data|personali[sz]ed|accept|reject|partners|preferences",
    "de": "datenschutz|personenbezogen|personalisiert|akzeptieren|ablehnen",
    "fr": "données personnelles|confidentialité|personnalisé|accepter|refuser",
    "es": "datos personales|privacidad|personalizad|aceptar|rechazar",
    "ru": "персональны|конфиденциальност",
}
# What a wall asks of its reader.
WALL_PHRASES = {
    "en": r"(?:sign|log) ?in to|please (?:sign|log) ?in|subscribe to (?:continue|read)|subscribers only"
    r"|already (?:a subscriber|have an account)|(?:enable|turn on|requires) javascript|checking your browser"
    r"|(?:are|you're) (?:a )?human|not a robot|access denied"
    r"|(?:available|exclusive) to (?:subscribers|members)"
    r"|(?:sign|log) ?in or |to (?:keep|continue) reading|your password|address and password",
    "de": "melden sie sich an|nur für abonnenten|javascript aktivieren|aktivieren sie javascript",
    "fr": "connectez-vous|réservé aux abonnés|activer javascript",
    "es": "inici[ae] sesión|solo para suscriptores",
    "it": "accedi per|riservato agli abbonati",
    "pt": "faça login|exclusivo para assinantes",
    "cs": "přihlaste se|pro předplatitele",
    "ru": "войдите|авторизуйтесь|только для подписчиков",
    "ja": "ログインして|ログインが必要",
    "zh": "请登录|请先登录",
}
# What heads a page's comments.
COMMENT_WORDS = """comments? responses? replies thoughts kommentare? commentaires? comentarios? comentários?
    commenti комментари[йия]в? komentář[eů]? komentarzy? コメント 评论 댓글"""
# Lines that stand in an article's text without belonging to it.
FILLER_LINES = {
    "en": r"advert(?:isement|ising)?s?|ad|sponsored(?: content| links)?|loading|comments?|tags?"
    r"|share(?: this.{0,12}| on \w+)?"
    r"|(?:(?:article|story) )?continue[sd](?: reading)?(?: below| after).{0,25}"
    r"|like this|like loading|related|tweet|print|e-?mail",
    "de": "anzeige|werbung|teilen",
    "fr": "publicité|partager",
    "es": "publicidad|compartir",
    "it": "pubblicità|condividi",
    "pt": "publicidade|continua (?:após|depois) d?a publicidade|compartilhe",
    "cs": "reklama|sdílet",
    "ru": "реклама|поделиться",
    "ja": "広告|スポンサーリンク",
    "zh": "广告|廣告|分享",
    "ko": "광고",
}
# How a line that points to another story begins.
POINTER_WORDS = {
    "en": "read (?:more|also|next)|also read|see (?:also|more)|related|more|recommended|don.t miss"
    "|watch|must read|up next|subscribe|sign up|click here|tags?|filed under|posted in|previous|next",
    "de": "lesen sie auch|mehr zum thema|auch interessant",
    "fr": "[àa] lire aussi|lire aussi|voir aussi",
    "es": "lee también|lea también|te puede interesar|leer más",
    "it": "leggi anche",
    "pt": "leia (?:também|mais)|veja (?:também|mais)",
    "cs": "čtěte také|přečtěte si",
    "ru": "читайте также|смотрите также|читайте ещё",
    "ja": "関連記事",
    "zh": "相关阅读|延伸阅读",
}
# Parts of the URLs of documentation.
DOCUMENTATION_WORDS = "docs?|documentation|wiki|manual|handbook|tutorials?|reference|readthedocs|developers?"

AUTHOR_NAMES = "author|byline|autor|auteur"
PROFILE_PATHS = "authors?|autor(?:en|es)?|auteurs?|contributors?|writers?|staff|people|team|profiles?|by"
BYLINE_WORDS = (
    "(?:(?:written|posted|published|authored|words|text|story|article|recipe) )?by|authors?|contributors?"
    "|von|par|por|di|door|autor(?:en|es|in)?|auteurs?|авторы?|文|作者"
)
AND_WORDS = "and|&|und|et|y|e|en|и"
# People who are credited beside the authors, and what may follow an author's name.
OTHER_CREDITS = "reviewed|reviewer|edited|checked|photos?|photographs?|photography|illustrations?|translated"
JOB_WORDS = (
    "editor|writer|reporter|correspondent|columnist|contributor|analyst|director|manager|founder|expert"
    "|specialist|senior|staff|chief|president|professor|head|ceo|redakteur(?:in)?|journaliste?"
)

# What a date beside an article is the day of.
DATE_EVENTS = {
    "published": "publi|posted|veröffentlicht|erschienen|pubblicat|gepubliceerd|опубликован|发布|公開",
    "updated": "updat|modifi|edited|aktualisiert|geändert|mise? à jour|actualiza|atualiza|aggiorna|bijgewerkt"
    "|обновлен|更新",
    "other": "received|submitted|revised|reviewed|accepted|accessed|retrieved|eingereicht|angenommen|reçu"
    "|accepté|recibido|aceptado",
}
