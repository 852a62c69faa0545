"""No card or result is lost or doubled, whatever the phones, the terminal and the spreadsheet do."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.support.app import App, Phone, eventually
from tests.support.books import editing, scores
from tests.support.cli import as_json, ok

HOME_WIN, LEVEL = "KR . . . . .", ". . . . . ."


def settled(phone):
    """Its board, once no result is on its way to the disk. A download waits for that."""
    assert phone.client.get("/downloads/workbook").is_success
    return phone.look()


def saved(phone):
    assert "Saved" in settled(phone)


def test_six_taps_save_a_match_and_the_next_is_ready(app, league):
    phone = Phone(app).tap("2R KB J*H . 2R AR")
    assert (phone.cards, phone.match, scores(league)) == (["2R", "KB", "J*H", ".", "2R", "AR"], 1, {})
    assert "4–2" in phone.text and "Last card!" in phone.text and "now 1–1" in phone.text
    assert (phone.tap(".").match, phone.cards) == (2, [])
    saved(phone)
    assert as_json("fixtures", league)[0]["cards"] == "2R KB J*H . 2R AR ."


def test_a_tap_that_is_sent_again_counts_once(app, league):
    phone = Phone(app).tap("KR . . . .")
    last = phone.message("card .")
    assert (phone.send(last).send(last).match, phone.cards) == (2, [])
    saved(phone)
    assert (phone.send(last).cards, scores(league)) == ([], {1: (1, 0)})


def test_two_phones_that_tap_the_same_card_put_it_down_once(app, league):
    one, two = Phone(app), Phone(app)
    one.tap("KR")
    assert "changed this just before" in two.do("card KR").refused
    assert two.tap(". . . .").cards == ["KR", ".", ".", ".", "."]
    one.look()
    two.tap(".")
    assert "Match 1 was over already" in one.do("card .").refused
    assert (one.match, one.cards, two.match) == (2, [], 2)


def test_taps_made_ahead_of_their_answers_all_count_once_their_match_has_been_shown(app, cup):
    """Even across the end of a round, where the next tie is not known until the last is saved."""
    phone = Phone(app)
    for message in [phone.message(f"card {card}") for card in HOME_WIN.split() * 7]:
        phone.send(message)
    for number in range(2, 8):
        assert (phone.match, phone.cards, "Not counted: red king" in phone.text) == (number, [], True)
        phone.press("use")
    assert "The season's story" in settled(phone) and "Not counted" not in phone.text
    assert list(scores(cup).values()) == [(1, 0)] * 7


def test_phones_on_different_matches_fill_a_season_between_them(app, league):
    def play(match):
        phone = Phone(app, match)
        for _ in range(3):
            phone.tap(f"{'2R' if match % 2 else 'KB'} . . . . .")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, (1, 4, 7, 10)))
    settled(Phone(app))
    assert list(scores(league).values()) == [score for score in [(2, 0), (0, 1)] * 2 for _ in range(3)]


def test_undo_takes_back_ones_own_result_and_leaves_the_last_card_to_tap_again(app, league):
    mine, theirs = Phone(app, 1).tap("KR . . . . 2R"), Phone(app, 5).tap(HOME_WIN)
    saved(theirs)
    assert (mine.do("undo 1").match, mine.cards) == (1, ["KR", ".", ".", ".", "."])
    assert scores(league) == {5: (1, 0)}
    assert "cannot be undone" in mine.do("undo 1").refused
    saved(mine.tap("2B"))
    assert scores(league) == {1: (1, 2), 5: (1, 0)}


def test_the_saved_result_is_told_with_the_places_as_they_are_now(app, made):
    app.open(made(teams="Ajax,Benfica,Celtic,Dynamo"))
    phone = Phone(app)
    for score in ("2-0", "1-0", "3-0"):  # Benfica v Dynamo, Ajax v Celtic, Celtic v Benfica
        phone.do("type", typed=score)
    assert "Celtic 3-0 Benfica Celtic 1st ▲2 · Benfica 3rd ▼2" in settled(phone)
    phone.client.submit("/match/1", "/match/1", entry="0-9")
    assert "Celtic 3-0 Benfica Celtic 2nd · Benfica 4th Undo" in phone.look()
    assert "Benfica 0-9 Dynamo Benfica 4th · Dynamo 1st " in phone.client.text("/screen")


def test_a_card_that_the_pack_has_run_out_of_is_refused(app, league):
    phone = Phone(app).tap("J*A J*A")
    assert "only 2 away jokers" in phone.do("card J*A").refused
    assert phone.do("back").cards == ["J*A"]


def test_a_level_row_waits_while_the_others_are_saved(app, cup):
    phone = Phone(app)
    phone.client.post(phone.address.replace("/play", "/play/layout"), data={"size": 3})
    phone.look()
    assert phone.tap(LEVEL).match == 2
    phone.do("row 3").tap("2B . . . . .").tap(HOME_WIN)
    settled(phone)
    assert scores(cup) == {2: (1, 0), 3: (0, 2)}
    assert (phone.match, "Extra time: two cards to go" in phone.text) == (1, True)
    phone.tap(". . . KR . KR .")
    assert "misses" in phone.text and phone.tap("KR").match == 4
    settled(phone)
    assert as_json("fixtures", cup)[0]["penalties"] == [3, 0]


def test_a_second_leg_shows_the_aggregate(app, made):
    app.open(
        made("--template", "cup", "--legs", 2, "--rule", "neutral=none", teams="Ajax,Benfica,Celtic,Dynamo")
    )
    phone = Phone(app).do("type", typed="2-0").do("type", typed="0-0").tap("KR")
    assert (phone.match, "1-2 on aggregate" in phone.text) == (3, True)


def test_typed_codes_a_plain_score_and_the_virtual_pack(app, league):
    phone = Phone(app).do("type", typed=".2d.").do("type", typed=".ah.").do("type", typed="0-4")
    assert "Did you mean 10H or AH?" in phone.do("type", typed="1h").refused
    while phone.match == 3:
        phone.do("turn")
    settled(phone)
    first, second, _virtual = scores(league).values()
    assert (first, second) == ((3, 0), (0, 4))
    assert [row["virtual"] for row in as_json("fixtures", league)[:3]] == [False, False, True]


def test_cards_for_a_match_recorded_at_the_terminal_are_set_aside(app, league):
    phone = Phone(app).tap("2R KR")
    ok("record", league, "0-0")
    eventually(lambda: "Not counted: red 2, red king" in phone.look())
    saved(phone.press("use").tap(". . . ."))
    assert scores(league) == {1: (0, 0), 2: (3, 0)}


def test_an_edit_in_the_spreadsheet_is_followed_and_kept(app, league):
    phone = Phone(app).tap("KR . .")
    with editing(league) as sheet:
        sheet.set(2, Cards="4-4")
    saved(phone.tap(". . ."))
    assert (scores(league), phone.match) == ({1: (1, 0), 2: (4, 4)}, 3)


def test_a_result_is_not_called_saved_until_it_is(app, league):
    phone, whole = Phone(app), league.read_bytes()
    league.write_bytes(whole[:500])
    phone.tap(HOME_WIN)
    eventually(lambda: "Not saved" in phone.look())
    assert "✓" not in phone.text
    league.write_bytes(whole)
    saved(phone.do("retry"))
    assert scores(league) == {1: (1, 0)}


def test_a_workbook_held_elsewhere_is_queued_and_the_page_says_so(app, league):
    lock = league.with_name(f"~${league.name}")
    lock.write_bytes(b"\x03Ann")
    onlooker, phone = Phone(app), Phone(app).tap(HOME_WIN)
    assert "Queued" in settled(phone)
    onlooker.do("row 5")
    assert "Saved" not in phone.text and scores(league) == {1: (1, 0)}
    lock.unlink()
    saved(phone.tap(HOME_WIN))
    assert "Queued" not in onlooker.look() and "✓ Saved" in onlooker.text
    assert not league.with_name(f"{league.name}.pending.txt").exists()


def test_a_tap_for_the_last_season_does_not_land_in_the_next(app, league, made):
    phone = Phone(app)
    stale = phone.message("type", typed="1-0", book=phone.board.fields["book"])
    other = app.open(made())
    assert phone.client.post(phone.address, data=stale).status_code == 422
    assert scores(other) == scores(league) == {}


def test_a_killed_server_keeps_results_half_dealt_matches_and_its_links(made, tmp_path):
    book = shutil.copy(made(), tmp_path / "season.xlsx")
    with App(book) as first:
        phone = Phone(first).tap(HOME_WIN)
        saved(phone)
        last = phone.tap("2B").message("card J*H")
        phone.send(last)
    with App(tmp_path, "--port", first.port) as second:
        assert second.links == first.links and second.client().get("/").url.path == "/seasons"
        assert (phone.send(last).match, phone.cards) == (2, ["2B", "J*H"])
        saved(phone.tap(". . . . ."))
    assert scores(book) == {1: (1, 0), 2: (0, 2)}


def test_it_can_be_played_with_no_scripts(app, league):
    client = app.client("join_url")
    for card in HOME_WIN.split():
        client.submit("/play", "/play", ("do", f"card {card}"))
    settled(Phone(app))
    assert scores(league) == {1: (1, 0)}


def test_both_phones_on_a_match_follow_it_back_after_an_undo(app, league):
    one, two = Phone(app), Phone(app)
    saved(one.tap(HOME_WIN))
    saved(two)
    two.do("undo 1")
    assert "had moved on from match 2" in one.do("card 2B").refused
    saved(one.press("drop").tap("2B"))
    assert scores(league) == {1: (1, 2)}
    ok("undo", league)
    eventually(lambda: two.look() and two.match == 1)


def test_a_score_never_replaces_cards_and_a_line_of_rows_is_all_or_none(app, cup):
    phone = Phone(app).tap("KR")
    assert "has cards already" in phone.do("type", typed="5-0").refused
    assert "no card to take back" in phone.do("back").do("back").refused
    assert phone.do("type", typed="kh..... ; 1h.....").refused and phone.cards == []
    phone.do("type", typed="kh.ks... ; qh..... ; 0-2 ; ..kd...")
    settled(phone)
    assert scores(cup) == {2: (1, 0), 3: (0, 2), 4: (1, 0)}
    assert (phone.match, len(phone.cards)) == (1, 6)


def test_a_refusal_is_repeated_to_a_phone_that_missed_it(app, league):
    phone = Phone(app).tap("J*A J*A")
    third = phone.message("card J*A")
    assert phone.send(third).refused == phone.send(third).refused != ""


def test_a_match_that_another_phone_has_begun_is_left_to_it(app, league):
    """Even while that phone is asleep, with no page open."""
    mine, theirs = Phone(app, 1), Phone(app, 2).tap("KR KB")
    assert mine.do("type", typed="1-0; 2-0; 3-0").refused
    assert (mine.tap(HOME_WIN).match, theirs.tap("AR").cards) == (3, ["KR", "KB", "AR"])
