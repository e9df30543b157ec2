from django.contrib import admin
from django.urls import path

from greenroom.web import sign_in

urlpatterns = [
    path("welcome/<int:user_id>/<token>/", sign_in.welcome, name="welcome"),
    path("", admin.site.urls),
]
