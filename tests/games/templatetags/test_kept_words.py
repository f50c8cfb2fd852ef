from django.template import Context, Template
from django.utils import translation


def test_a_fixed_text_follows_the_language_and_a_variable_is_never_kept():
    page = Template('{% load i18n kept_words %}{% translate "Yes" %} {% translate word %}')
    shown = []
    for language, word in (("en", "No"), ("de", "No"), ("en", "<b>")):
        with translation.override(language):
            shown.append(page.render(Context({"word": word})))
    assert shown == ["Yes No", "Ja Nein", "Yes &lt;b&gt;"]
