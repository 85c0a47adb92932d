def test_a_renamed_subject_shows_at_once(client, jokes, item):
    client.get(item.get_absolute_url())
    jokes.name = "Giggles"
    jokes.save()
    page = client.get(item.get_absolute_url()).text
    assert "Giggles" in page
    assert "Jokes" not in page
