from django.contrib import admin

from participation.posting.models import UploadLimits
from runtime.configuration import ConfigurationAdmin

admin.site.register(UploadLimits, ConfigurationAdmin)
