import logging
import pickle
import socket
import subprocess
import sys
import time
from dataclasses import replace
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linked_wikitext.live import pace, transport
from linked_wikitext.live.knowledge import open_live
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.live.pages import fetch_page
from linked_wikitext.util.errors import LinkedWikitextError, PageError
from tests.live.made_up import small_wiki
from tests.live.stand_in import FAULTS, Response, StandIn, json_response
from tests.live.wiki import error

TOKEN = "made-up.token-123"


class Clock:
    """Stands in for the `time` module, so that a test of a long pause takes none."""

    def __init__(self):
        self.now = time.time()
        self.sleeps = []

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(round(seconds, 3))
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(pace, "time", clock)
    return clock


@pytest.fixture
def polite(options, monkeypatch):
    """The stand-in at the default rate."""
    monkeypatch.delenv("LINKED_WT2_RATE")
    return LiveOptions.from_environment()


def stops(action, message):
    """The error must stop a build, which a `PageError` would not."""
    with pytest.raises(LinkedWikitextError, match=message) as caught:
        action()
    assert not isinstance(caught.value, PageError)
    return str(caught.value)


@pytest.mark.parametrize("contact", [None, "", "  "])
def test_without_a_contact_nothing_is_sent(server, options, contact):
    anonymous = replace(options, contact=contact)
    stops(lambda: fetch_page(anonymous, "Ada Lovelace"), "--contact")
    stops(lambda: open_live(anonymous).entity("Q1"), "LINKED_WT2_CONTACT")
    assert not server.requests


def test_every_request_says_who_asks(server, options, kb):
    fetch_page(options, "Ada Lovelace")
    kb.entity("Q5")
    assert {request.site for request in server.requests} == {"wikipedia", "wikidata"}
    for request in server.requests:
        assert request.headers["User-Agent"].startswith("linked-wt2/")
        assert " (tester@example.org) requests/" in request.headers["User-Agent"]
        assert request.headers["Accept-Encoding"] == "gzip"
        assert request.kind == "pages" or request.parameters["maxlag"] == "5"
        assert "Authorization" not in request.headers


def test_an_odd_contact_stays_inside_the_header(server, options):
    fetch_page(replace(options, contact="Ада a@b.org (me)\r\nX-Extra: 1"), "Ada Lovelace")
    headers = server.requests[0].headers
    assert "(%D0%90%D0%B4%D0%B0 a@b.org %28me%29%0D%0AX-Extra: 1)" in headers["User-Agent"]
    assert "X-Extra" not in headers


@given(st.text(st.characters()))
def test_any_contact_gives_one_printable_comment(contact):
    agent = transport.user_agent(f"tester@example.org {contact}", False)
    assert agent.isascii() and agent.isprintable()
    assert agent.count("(") == agent.count(")") == 1


@pytest.mark.parametrize("contact", ["me", "a test", "me@", "@me.org", "http://"])
def test_a_contact_must_hold_an_address_or_a_url(server, options, contact):
    stops(lambda: fetch_page(replace(options, contact=contact), "Ada Lovelace"), "address or URL")
    assert not server.requests
    assert fetch_page(replace(options, contact="https://example.org/me"), "Ada Lovelace")


def test_the_query_services_lag_stops_no_read_and_a_databases_does(server, options):
    kb = open_live(replace(options, max_lag_wait=0))
    server.query_service_lag = 90.5
    assert [kb.entity(one).label for one in ("Q2", "Q5")] == ["London", "United Kingdom"]
    assert [each.parameters["maxlag"] for each in server.requests] == ["5", "92", "92"]
    server.database_lag = 100
    stops(lambda: kb.entity("Q3"), "lags by 100.0 s")


def test_offline_with_a_cold_cache(server, options):
    offline = replace(options, offline=True)
    stops(lambda: fetch_page(offline, "Ada Lovelace"), "lacks the title 'Ada Lovelace'.*--offline")
    stops(lambda: open_live(offline).entity("Q1"), "lacks the entity Q1")
    assert not server.requests


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_retried(server, wiki, options, kb, fault):
    server.next_faults += [FAULTS[fault], None] * 3
    assert fetch_page(options, "Ada Lovelace").content == wiki.pages["Ada Lovelace"][0].html
    assert kb.entity("Q5").label == "United Kingdom"
    assert len(server.requests) == 6


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("let_through", [0, 1, 2])
def test_a_lasting_fault_stops_the_run_and_is_not_cached(server, polite, clock, fault, let_through):
    def work():
        return fetch_page(polite, "Ada Lovelace").name, open_live(polite).entity("Q5").label

    server.next_faults += [None] * let_through + [FAULTS[fault]] * 99
    stops(work, "the same command goes on from here")
    assert sum(clock.sleeps) <= polite.max_lag_wait + 1
    server.next_faults.clear()
    assert work() == ("Ada Lovelace", "United Kingdom")


def test_six_maxlag_replies_are_waited_out(server, polite, clock):
    server.next_faults += [FAULTS["maxlag"]] * 6
    assert open_live(polite).entity("Q5").label == "United Kingdom"
    assert clock.sleeps[1:] == [5, 5, 5, 5, 8, 16]


def test_the_wait_for_maxlag_is_a_setting(server, polite, clock):
    server.next_faults += [FAULTS["maxlag"]] * 6
    impatient = open_live(replace(polite, max_lag_wait=12, max_lag=7))
    stops(lambda: impatient.entity("Q5"), r"lags by 7\.3 s.*--max-lag-wait")
    assert [request.parameters["maxlag"] for request in server.requests] == ["7"] * 3


@pytest.mark.parametrize(
    ("header", "seconds"), [("42", 42), ("date", 100), ("soon", 5), ("-1", 5), (None, 5)]
)
def test_retry_after_is_obeyed(server, polite, clock, header, seconds):
    header = formatdate(time.time() + seconds, usegmt=True) if header == "date" else header
    server.next_faults += [lambda _: Response(429, b"", {"Retry-After": header} if header else {})]
    open_live(polite).entity("Q5")
    assert clock.sleeps[1] == pytest.approx(seconds, rel=0.1)


def test_a_long_retry_after_stops_this_command_and_the_next(server, polite, clock):
    server.next_faults += [lambda _: Response(429, b"", {"Retry-After": "3600"})]
    stops(lambda: open_live(polite).entity("Q5"), "HTTP 429")
    other_command = replace(polite, contact="other@example.org")
    stops(lambda: fetch_page(other_command, "Ada Lovelace"), "another 3,600 s")
    assert len(server.requests) == 1
    clock.now += 3600
    assert open_live(polite).entity("Q5")


def test_the_default_pace_keeps_to_the_published_limit_over_both_sites(server, polite, clock):
    fetch_page(polite, "Ada Lovelace")
    open_live(polite).prefetch(["Q1"])
    assert len(clock.sleeps) == len(server.requests) == 4
    assert min(clock.sleeps) > 60 / 200


def test_a_slow_action_call_is_followed_by_a_pause(server, polite, clock, monkeypatch):
    monkeypatch.setattr("linked_wikitext.live.client._SLOW_CALL", 0)
    fetch_page(polite, "Ada Lovelace")
    open_live(polite).entity("Q5")
    assert clock.sleeps[1:] == [5, 0.306]


def test_processes_share_one_rate_and_one_cache(server, options, monkeypatch):
    monkeypatch.setenv("LINKED_WT2_RATE", "1200")
    script = (
        "import sys\n"
        "from linked_wikitext.live.knowledge import open_live\n"
        "from linked_wikitext.live.options import LiveOptions\n"
        "kb = open_live(LiveOptions.from_environment())\n"
        "print(flush=True), input()\n"
        "for number in (sys.argv[1] + digit for digit in '0123'):\n"
        "    kb.entity(f'Q{number}'), kb.resolve_titles([number])"
    )
    workers = [
        subprocess.Popen(
            [sys.executable, "-c", script, number], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        for number in "123"
    ]
    for worker in workers:
        worker.stdout.readline()
    started = time.monotonic()
    for worker in workers:
        worker.stdin.write(b"\n")
        worker.stdin.flush()
    for worker in workers:
        worker.communicate(timeout=60)
    assert [worker.returncode for worker in workers] == [0, 0, 0]
    assert len(server.requests) == 24
    # A lower bound, which a slow machine cannot break.
    assert all(one.time >= started + 0.05 * n for n, one in enumerate(server.requests))
    offline = open_live(replace(options, offline=True))
    assert offline.resolve_titles(f"{worker}{n}" for worker in "123" for n in range(4)) == {}


def test_wikimedia_has_one_pace_a_user_and_no_higher_rate(tmp_path, monkeypatch):
    """These objects hold no connection, so the real sites are only named."""
    monkeypatch.setattr(pace, "user_cache_path", lambda name: tmp_path / name)
    one, other = (LiveOptions(cache=tmp_path / name) for name in ("one", "other"))
    assert pace.pace_file(one) == pace.pace_file(other)
    assert pace.Pace(one).scaled(5) == 5
    stops(lambda: pace.Pace(replace(one, rate=201)), "Wikimedia allows 200")
    monkeypatch.setenv("LINKED_WT2_TOKEN", TOKEN)
    assert pace.Pace(replace(one, rate=600)).scaled(5) == 5
    stops(lambda: pace.Pace(replace(one, rate=601)), "Wikimedia allows")


def test_the_token_goes_to_the_sites_and_nowhere_else(server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("LINKED_WT2_TOKEN", TOKEN)
    options = LiveOptions.from_environment()
    kb = open_live(options)
    server.next_faults += [lambda right: replace(right, headers={"Set-Cookie": "tier=owner"})]
    kb.resolve_titles(["London", "Nobody"])
    kb.resolve_titles(["Nothing"])
    assert {request.headers["Authorization"] for request in server.requests} == {f"Bearer {TOKEN}"}
    assert server.requests[-1].headers["Cookie"] == "tier=owner"
    server.next_faults += [
        lambda _: Response(401, f"Bad token {TOKEN}".encode()),
        lambda _: json_response(error("mwoauth-invalid-authorization", f"Bad token {TOKEN}")),
    ]
    texts = [stops(lambda: kb.entity("Q1"), "LINKED_WT2_TOKEN") for _ in range(2)]
    texts += [caplog.text, repr(options), str(pickle.dumps(options)), kb.digest]
    texts += [str(path.read_bytes()) for path in options.cache.rglob("*") if path.is_file()]
    assert not [text for text in texts if TOKEN in text]


def test_a_mirror_beside_a_real_site_gets_no_token(server, options, monkeypatch):
    monkeypatch.setenv("LINKED_WT2_TOKEN", TOKEN)
    monkeypatch.setattr(LiveOptions, "wikimedia_sites", (options.wikidata_url,))
    sender = transport.Transport(replace(options, contact="https://127.0.0.1/contact"))
    for site in options.sites:
        sender.get(site, f"{site}/")
    assert ["Authorization" in request.headers for request in server.requests] == [False, True]


def test_the_token_is_never_sent_in_the_clear():
    assert transport._is_private("https://mirror.invalid")
    assert not transport._is_private("http://mirror.invalid")


def test_a_password_in_netrc_is_not_sent(server, kb, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password made-up")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    kb.entity("Q5")
    assert "Authorization" not in server.requests[0].headers


def test_a_redirect_to_another_host_is_not_followed(server, options, monkeypatch):
    monkeypatch.setenv("LINKED_WT2_TOKEN", TOKEN)
    with StandIn(small_wiki()) as other:
        away = {"Location": f"{other.wikipedia_url}/api/rest_v1/page/html/Ada_Lovelace"}
        server.next_faults += [None, lambda _: Response(307, b"", away)]
        stops(lambda: fetch_page(options, "Ada Lovelace"), "another site")
    assert not other.requests


def test_redirects_in_a_circle(server, options):
    server.next_faults += [lambda _: Response(302, b"", {"Location": "/w/api.php"})] * 99
    stops(lambda: fetch_page(options, "Ada Lovelace"), "in a circle")


def test_being_turned_away_is_not_a_hidden_page(server, options):
    server.next_faults += [None, lambda _: Response(403, b"Please respect our robot policy.")]
    stops(lambda: fetch_page(options, "Ada Lovelace"), "HTTP 403.*robot policy.*contact")


def test_a_wrong_base_url_is_not_a_missing_page(server, options):
    wrong = replace(options, wikipedia_url=f"{server.wikipedia_url}/wiki")
    stops(lambda: fetch_page(wrong, "Ada Lovelace"), "HTTP 404.*LINKED_WT2_WIKIPEDIA_URL")


def test_a_site_that_is_down_is_given_up_soon(polite, clock):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = replace(polite, wikidata_url=f"http://127.0.0.1:{closed.getsockname()[1]}")
        stops(lambda: open_live(down).entity("Q1"), r"no connection \(Connection refused\)")
    assert sum(clock.sleeps) < 5


def test_a_silent_site_times_out(options, monkeypatch):
    monkeypatch.setattr(transport, "_SILENCE_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        stalled = replace(options, wikidata_url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        stops(lambda: open_live(stalled).entity("Q1"), "ReadTimeout")


def test_a_reply_that_takes_too_long_is_abandoned(kb, monkeypatch):
    monkeypatch.setattr(transport, "_REPLY_SECONDS", -1)
    stops(lambda: kb.entity("Q1"), "a reply that took over")
