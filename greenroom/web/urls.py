from django.contrib.auth.models import User
from django.urls import include, path

from greenroom.api import urls as api_urls
from greenroom.web import health, sign_in
from greenroom.web.accounts import Accounts
from greenroom.web.pages import (
    ask,
    cast,
    controls,
    design,
    evidence,
    findings,
    follow_up,
    home,
    imports,
    ledger,
    person,
    room,
    run,
    search,
    settings,
    tokens,
    transcript,
)
from greenroom.web.site import site

site.register(User, Accounts)

study = [
    path("", run.overview, name="study"),
    path("edit/", design.edit, name="edit"),
    path("duplicate/", design.duplicate, name="duplicate"),
    path("study.yaml", settings.download, name="download"),
    path("cast/", cast.cast, name="cast"),
    path("cast/another/", cast.another, name="cast_another"),
    path("cast/new/", cast.write, name="write_person"),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:import_id>/", imports.one_import, name="import"),
    path("imports/<int:import_id>/delete/", imports.delete, name="delete_import"),
    path("start/", cast.start, name="start"),
    path("run/", run.run, name="run"),
    path("pause/", run.pause, name="pause"),
    path("cancel/", run.cancel, name="cancel"),
    path("search/", search.search, name="search"),
    path("search/<int:errand_id>/", search.by_meaning, name="search_by_meaning"),
    path("people/<int:person_id>/", transcript.transcript, name="transcript"),
    path("people/<int:person_id>/memory/", person.memory_stream, name="person"),
    path("people/<int:person_id>/edit/", cast.write, name="edit_person"),
    path("people/<int:person_id>/recast/", cast.recast, name="recast"),
    path("people/<int:person_id>/remove/", cast.remove, name="remove"),
    path("memories/<int:memory_id>/", person.find_memory, name="memory"),
    path("turns/<int:turn_id>/", transcript.find_turn, name="turn"),
    path("turns/<int:turn_id>/flag/", transcript.add_flag, name="add_flag"),
    path("flags/<int:flag_id>/", transcript.judge_flag, name="judge_flag"),
    path("rooms/<int:room_id>/", room.room, name="room"),
    path("follow-up/", follow_up.follow_up, name="follow_up"),
    path("findings/", findings.findings, name="findings"),
    path("findings/rewrite/", findings.rewrite, name="rewrite"),
    path("findings/<int:finding_id>/", evidence.finding, name="finding"),
    path("findings/<int:finding_id>/merge/", evidence.merge, name="merge_finding"),
    path("findings/<int:finding_id>/remove/", evidence.remove, name="remove_finding"),
    path("quotes/<int:quote_id>/", evidence.mark, name="mark_quote"),
    path("quotes/<int:quote_id>/swap/", evidence.swap, name="swap_quote"),
    path("ask/", ask.ask, name="ask"),
    path("reports/<int:report_id>/", findings.findings, name="report"),
    path("report.<slug:suffix>", findings.download, name="export"),
    path("controls/", controls.controls, name="controls"),
    path("ledger/", ledger.ledger, name="ledger"),
    path("settings/", settings.settings, name="settings"),
    path("delete/", settings.delete, name="delete"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("welcome/<int:user_id>/<token>/", sign_in.welcome, name="welcome"),
    path("password/", sign_in.password, name="password"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("health/", health.health),
    path("api/", api_urls()),
    path("new/", design.new, name="new"),
    path("new/file/", design.from_file, name="from_file"),
    path("new/uploads/<slug:kind>/", imports.upload, name="upload"),
    path("new/advice/", design.advice, name="advice"),
    path("new/drafts/", design.order_draft, name="order_draft"),
    path("new/drafts/<int:errand_id>/", design.draft, name="draft"),
    path("studies/<int:study_id>/", include(study)),
    path("admin/", home.to_home),
    path("admin/", site.urls),
]

handler403 = handler404 = sign_in.not_found
