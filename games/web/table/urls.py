from django.urls import path
from django.views.generic import TemplateView

from games.engine.sizes import TABLE_SIZES

rules = TemplateView.as_view(
    template_name="rules.html", extra_context={"sizes": tuple(TABLE_SIZES.values())}
)

urlpatterns = [
    path("rules/", rules, name="rules"),
]
