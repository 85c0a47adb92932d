from django.contrib import admin

from content.search.models import StopDictionary
from runtime.configuration import ConfigurationAdmin

admin.site.register(StopDictionary, ConfigurationAdmin)
