"""Who may do what: every address, with every method, as every kind of person."""

import pytest

from content.models import Item, Status
from tests.world import SECRET, World, is_refusal, patterns

ADMIN = {"admin"}
MODERATORS = {"moderator", "admin"}
AUTHOR = {"author"}
MEMBERS = MODERATORS | AUTHOR | {"other member"}
EVERYONE = MEMBERS | {"visitor", "banned"}

# Every address needs a line here. The admin's pages need none: they are for the admin alone.
MAY_USE = {
    name: roles
    for roles, names in [
        (
            EVERYONE,
            """
            voting:stream
            voting:home voting:subject voting:topic voting:item voting:withdraw voting:best
            voting:new voting:top voting:list_vote
            voting:undo voting:change voting:worst voting:history
            media:file voting:ahead search:search search:related
            taste:game taste:guess taste:collection taste:profile taste:similar
            captions:caption
            comments:thread comments:find posting:profile sharing:share sharing:card
            moderation:report_item moderation:report_comment moderation:cannot_view
            directory:index directory:topic directory:links
            directory:dispute_item directory:dispute_link
            party:start party:room party:state party:join party:answer party:control
            party:remove party:leave
            daily:today daily:edition daily:round
            challenges:mine challenges:new challenges:challenge
            notifications:choices notifications:push notifications:unsubscribe
            members:language members:privacy members:rules invitations:join
            accounts:preferences accounts:favourites accounts:favourite accounts:remove_favourite
            accounts:data accounts:download accounts:forget
            account_signup account_login account_logout account_confirm_email account_reset_password
            account_reset_password_done account_reset_password_from_key
            syndication:feeds syndication:new syndication:best syndication:robots
            syndication:sitemap syndication:pages syndication:items syndication:topics
            api:openapi-json api:openapi-view api:subjects api:item api:items api:next_item
            api:search api:related api:topics api:topic api:topic_items api:links
            webapp:manifest webapp:service_worker api:comments api:comment
            api:votes api:cast_vote api:predictions api:recommended
            """,
        ),
        (AUTHOR, "challenges:revoke"),
        (AUTHOR | {"other member"}, "challenges:reply"),
        ({"other member"}, "challenges:withdraw"),
        (EVERYONE - AUTHOR, "voting:vote api:withdraw_vote"),
        (
            MEMBERS,
            """
            party:post_winner
            posting:add posting:mine comments:add inbox:inbox inbox:read_all
            comments:mine comments:mute comments:blocks comments:block
            captions:photo captions:lettering
            directory:suggest_link directory:suggest_topic
            invitations:index members:tokens posting:shared api:upload
            notifications:letter
            accounts:download_files account_unsent account_email account_change_password
            """,
        ),
        (AUTHOR | MODERATORS, "posting:words"),
        (AUTHOR, "invitations:show invitations:revoke members:revoke_token"),
        (ADMIN, "invitations:personal"),
        (AUTHOR, "posting:edit posting:delete comments:edit comments:delete"),
        (
            MODERATORS,
            """
            moderation:queue moderation:item moderation:comment moderation:link moderation:ban
            moderation:bursts moderation:settle_burst moderation:log moderation:undo
            reposts:queue reposts:merge reposts:keep_both reposts:keep_many
            directory:queue directory:accuracy directory:edit directory:start
            directory:review_item directory:review_link
            """,
        ),
        (ADMIN, "experiments:list experiments:dashboard experiments:start experiments:stop"),
        (set(), "party:poll"),  # It needs the key that a party gives its guests.
        (set(), "api:api-root bare_api_url unknown_api_url setup"),
    ]
    for name in names.split()
}


@pytest.fixture
def world(db, uploads):
    return World()


def test_every_address_is_listed():
    assert {name for name, _ in patterns() if not name.startswith("admin:")} == set(MAY_USE)


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_address_admits_only_its_own_people_and_a_refusal_changes_nothing(world, role):
    client, faults = world.client(role), []
    for name, arguments in patterns():
        if name not in MAY_USE:
            continue
        replies = list(world.replies(client, name, arguments))
        assert replies, f"{name} knows none of the methods"
        may = role in MAY_USE[name]
        if may == all(is_refusal(reply) for reply, _, _ in replies):
            faults.append(f"{name} is {'closed' if may else 'open'}")
        for reply, _, writes in replies:
            if reply.status_code >= 500 or (writes and not may):
                faults.append(f"{name} answered {reply.status_code} and wrote {writes}")
    assert faults == []


@pytest.mark.parametrize("role", sorted(EVERYONE - ADMIN))
def test_the_admins_pages_are_closed_to_everyone_else(world, role):
    client = world.client(role)
    assert world.client("admin").get("/admin/").status_code == 200
    for name, arguments in patterns():
        if name.startswith("admin:") and name not in ("admin:None", "admin:logout"):
            for reply, _, writes in world.replies(client, name, arguments):
                assert is_refusal(reply), name
                assert not writes, name


@pytest.mark.parametrize("status", [Status.WAITING, Status.REMOVED])
@pytest.mark.parametrize("role", ["visitor", "other member"])
def test_no_address_shows_an_unpublished_item_or_its_file(world, role, status):
    client = world.client(role)
    Item.objects.filter(pk=world.item.pk).change(status=status)
    for name, arguments in patterns():
        if role in MAY_USE.get(name, ()):
            for reply, text, _ in world.replies(client, name, arguments):
                assert SECRET not in text, name
                assert not reply.get("Content-Type", "").startswith("image/"), name


@pytest.mark.parametrize("role", ["author", "moderator"])
def test_its_author_and_moderators_can_look_at_a_waiting_picture(world, role):
    Item.objects.filter(pk=world.item.pk).change(status=Status.WAITING)
    client = world.client(role)
    page = "/moderation/" if role == "moderator" else world.item.get_absolute_url()
    assert world.item.media_url in client.get(page).text
    file = client.get(world.item.media_url)
    assert file.getvalue()
    assert (file.status_code, file["Cache-Control"]) == (200, "private, no-store")
