from django.contrib import admin

from members.models import SiteSettings
from runtime.configuration import ConfigurationAdmin

admin.site.register(SiteSettings, ConfigurationAdmin)
