"""Other forms of a word: by the page's language, within names, and in the file's name."""

import pytest

from tests.support.searching import html, marked, names


def page(language, text):
    return f'<!doctype html><html lang="{language}"><meta charset=utf-8><title>Notes</title><p>{text}'


@pytest.mark.parametrize(
    ("language", "written", "typed", "mark"),
    [
        ("en", "Set maxRetryDelay here.", "retry delay", "RetryDelay"),
        ("en", "Call getById.", "get", "get"),
        ("en", "An HTTPServer listens.", "servers", "Server"),
        ("de-AT", "Öffnen Sie die Tabellen.", "Tabelle", "Tabellen"),
        ("fr", "Les journaux sont installés.", "journal", "journaux"),
        ("es", "Las configuraciones cambian.", "configuración", "configuraciones"),
        ("ru", "Откройте таблицу.", "таблица", "таблицу"),
        ("", "Создайте новую таблицу.", "новый", "новую"),
        ("ja", "Use sockets here.", "socket", "sockets"),
        ("ko", "먼저 서버에 설치합니다.", "서버", "서버에"),
        ("ko", "서버 설치", "서버를 설치하는", "서버"),
        ("ko", "먼저 Docker를 설치합니다.", "Docker", "Docker를"),
        ("ko", "S3에서 읽습니다.", "s3", "S3에서"),
        ("ko", "Docker는 빠릅니다.", "Docker를", "Docker는"),
        ("en", "Install Go first.", "Go를", "Go"),
        ("ja", "りんごは冷蔵庫で保存します。", "りんごの保存", "りんご"),
        ("ar", "مَدْرَسَة", "مدرسة", "مَدْرَسَة"),
        ("ar", "مدرسة", "مَدْرَسَة", "مدرسة"),
        ("he", "שָׁלוֹם", "שלום", "שָׁלוֹם"),
        ("ja", "タイムゾーンの変更は次のコマンドで行います。", "タイムゾーンを変更するには", "タイムゾーン"),
        ("zh", "修改系统的时区。", "如何修改时区", "修改"),
        ("zh", "时区设置在这里。", "时区的设置", "时区设置"),
    ],
)
def test_another_form_is_found_and_marked(indexed, language, written, typed, mark):
    [hit] = indexed({"page": page(language, written)}).search(typed)
    assert marked(hit)[0] == mark


def test_stems_follow_the_language_of_each_page(indexed):
    index = indexed({"de": page("de", "Kinder"), "en": page("en", "kinder")})
    assert names(index.search("Kind")) == ["de"]


@pytest.mark.parametrize(("written", "typed"), [("경과", "경로"), ("retrydelay", "delay"), ("aGkxRGVsYXk9bWe", "gkx")])
def test_what_only_looks_like_a_form_is_not_one(indexed, written, typed):
    assert indexed({"page.txt": written}).search(typed).total == 0


def test_quotes_ask_for_the_very_word(indexed):
    assert indexed({"retry.txt": "maxRetryDelay"}).search('"retry"').total == 0


@pytest.mark.parametrize("name", ["boiler-warranty.txt", "BoilerWarranty.html", "boiler warranty/index.html"])
def test_words_of_the_file_name_count(indexed, name):
    index = indexed({name: html("<p>Parts are covered for five years.")})
    assert [index.search(text).total for text in ("boiler warranty", "boiler parts", "txt", "html")] == [1, 1, 0, 0]
