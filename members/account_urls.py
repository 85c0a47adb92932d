"""The pages of allauth that this site uses, under the names that allauth expects."""

from allauth.account import views as allauth
from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path

from members import views
from members.returning import returning
from members.signing_up import SignUpView

urlpatterns = [
    path("signup/", returning(SignUpView.as_view()), name="account_signup"),
    path("login/", returning(allauth.login), name="account_login"),
    path("logout/", login_not_required(allauth.LogoutView.as_view()), name="account_logout"),
    path("unsent/", views.unsent, name="account_unsent"),
    path("email/", views.change_email, name="account_email"),
    re_path(
        r"^email/confirm/(?P<key>[-:\w]+)/$", allauth.confirm_email, name="account_confirm_email"
    ),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/reset/", allauth.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]
