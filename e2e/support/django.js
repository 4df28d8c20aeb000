/** A real application to record tasks in: Django's admin site, with one superuser and no groups. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import { PYTHON } from "../standins/realtime.js";

const USER = "admin";
const PASSWORD = "teal-walrus-sings";

const SETTINGS = `
SECRET_KEY = "for tests only"
DEBUG = True
ALLOWED_HOSTS = ["127.0.0.1", ".test"]
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
TIME_ZONE = "UTC"
USE_I18N = False
APPS = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
INSTALLED_APPS = [f"django.contrib.{app}" for app in APPS]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]},
}]
DATABASES = {"default": {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": "site.sqlite3",
    "OPTIONS": {"init_command": "PRAGMA synchronous = OFF"},
}}
# For a quick start: tables straight from the models, and a cheap hash.
MIGRATION_MODULES = dict.fromkeys(APPS)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LOGGING = {"version": 1, "disable_existing_loggers": False, "loggers": {
    "django.server": {"level": "ERROR"},
    "django.request": {"level": "ERROR"},
}}
`;

const URLS = `
from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("admin/", admin.site.urls), path("", RedirectView.as_view(url="/admin/"))]
`;

const SERVE = `
import shutil, sys, threading
from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()

from django.contrib.auth.models import User
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.db import connection

call_command("migrate", run_syncdb=True, verbosity=0)
User.objects.create_superuser("${USER}", password="${PASSWORD}")
connection.close()
shutil.copy("site.sqlite3", "first.sqlite3")

server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
server.set_app(StaticFilesHandler(application))
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
# It ends with its standard input, so it never outlives the test.
sys.stdin.read()
`;

const GROUPS = `
import json, sqlite3
print(json.dumps([name for name, in sqlite3.connect("site.sqlite3").execute("SELECT name FROM auth_group ORDER BY name")]))
`;

/** `url` is the origin, and the site is at `/admin/`. `reset` also signs everyone out. */
export async function startDjango(folder) {
  const cwd = fs.mkdtempSync(path.join(folder, "django-"));
  for (const [name, source] of Object.entries({ settings: SETTINGS, urls: URLS, serve: SERVE })) {
    fs.writeFileSync(path.join(cwd, `${name}.py`), source);
  }
  const env = { HOME: folder, LANG: "C.UTF-8", DJANGO_SETTINGS_MODULE: "settings" };
  const child = spawn(PYTHON, ["serve.py"], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const port = await Promise.race([once(child.stdout, "data").then(Number), exit.then(() => 0)]);
  if (!port) throw new Error("Django did not start. Run `./dev test`, which installs it in target/python.");
  return {
    url: `http://127.0.0.1:${port}`,
    user: USER,
    password: PASSWORD,
    groups: () => JSON.parse(execFileSync(PYTHON, ["-S", "-c", GROUPS], { cwd, env, encoding: "utf8" })),
    reset: () => fs.copyFileSync(path.join(cwd, "first.sqlite3"), path.join(cwd, "site.sqlite3")),
    stop: async () => {
      child.kill();
      await exit;
    },
  };
}
