from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import SafeString


def test_a_fixed_text_follows_the_language_and_a_variable_is_never_kept():
    page = Template('{% load i18n kept_words %}{% translate "Yes" %} {% translate word %}')
    shown = []
    for language, word in (("en", "No"), ("de", "No"), ("en", "<b>")):
        with translation.override(language):
            shown.append(page.render(Context({"word": word})))
    assert shown == ["Yes No", "Ja Nein", "Yes &lt;b&gt;"]


def test_kept_markup_follows_its_values_and_sees_no_others():
    page = Template("{% load kept_words %}{% kept it=word %}{{ it }}{{ hand }}{% endkept %}")
    words = ["<b>", SafeString("<b>"), "other"]
    shown = [page.render(Context({"word": word, "hand": "9-7"})) for word in words]
    assert shown == ["&lt;b&gt;", "<b>", "other"]
