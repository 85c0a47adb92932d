"""Django's and allauth's settings for accounts."""

AUTHENTICATION_BACKENDS = ["members.authentication.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 3 * 86_400
SESSION_ENGINE = "members.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 86_400
LANGUAGE_COOKIE_SAMESITE = "Lax"

ACCOUNT_ADAPTER = "members.authentication.Adapter"
ACCOUNT_FORMS = {
    "login": "members.forms.SignInForm",
    "signup": "members.forms.SignUpForm",
    "reset_password_from_key": "members.forms.ResetForm",
}
# The form turns an email into its member's name. allauth would also try unconfirmed ones.
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Signing in never waits for a confirmation: members/emails.py asks for one on the side.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_CONFIRMATION_ANONYMOUS_REDIRECT_URL = "/"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Per client, with room for a classroom behind one IP, and per account or email ("key").
ACCOUNT_LIMITS = {
    "signup": "100/h/ip",
    "login": "60/m/ip",
    "login_failed": "30/m/ip,10/10m/key",
    "reset_password": "20/h/ip,3/h/key",
    "reset_password_from_key": "20/m/ip",
    "change_password": "5/m/user",
}
