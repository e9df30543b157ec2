import gc

import click
import waitress
from django.contrib.auth.models import User
from django.core.wsgi import get_wsgi_application

from greenroom import environment
from greenroom.accounts import owner
from greenroom.local import services
from greenroom.local.errors import ServiceFailed
from greenroom.web.sign_in import SERVED_AT, link_for
from inference.catalog import configured_models
from intake.errors import BadInput
from intake.files import LARGEST_FILE
from interviews.models import Study


def serve(host: str, port: int) -> None:
    services.open_database()
    in_use = Study.objects.values_list("model_by_role", flat=True).order_by().distinct()
    services.start_workforce(
        model for by_role in (configured_models(), *in_use) for model in by_role.values()
    )
    try:
        server = waitress.create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            url_scheme="https" if environment.URL.startswith("https:") else "http",
            max_request_body_size=2 * LARGEST_FILE,
        )
    except OSError as error:
        raise ServiceFailed(f"Port {port}: {error.strerror}. Choose one with --port.") from None
    SERVED_AT.write_text(f"http://127.0.0.1:{server.effective_port}")
    click.echo(f"Greenroom is at {environment.URL or SERVED_AT.read_text()}/")
    if not (user := owner()).has_usable_password():
        # What a shared server prints goes to its logs, and a link is as good as a password.
        alone = host == "127.0.0.1" and not environment.URL
        link = link_for(user) if alone else "`greenroom sign-in` prints one."
        click.echo(f"Sign in with a link, once: {link}")
    click.echo("Ctrl-C stops the pages. Studies go on until `greenroom stop`.")
    gc.freeze()  # Or a page of many rows sets off collections that walk all of Django.
    server.run()


def sign_in_link(username: str | None) -> str:
    services.open_database()
    user = User.objects.filter(username=username, is_active=True).first() if username else owner()
    if user is None:
        raise BadInput(f"No active account is called “{username}”.")
    return link_for(user)
