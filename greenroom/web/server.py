import click
import waitress
from django.core.wsgi import get_wsgi_application

from greenroom.accounts import owner
from greenroom.local import services
from greenroom.local.errors import ServiceFailed
from greenroom.web.sign_in import link_for
from inference.catalog import configured_models


def serve(port: int) -> None:
    services.open_database()
    services.start_workforce(configured_models().values())
    try:
        server = waitress.create_server(
            get_wsgi_application(), host="127.0.0.1", port=port, threads=8
        )
    except OSError as error:
        raise ServiceFailed(f"Port {port}: {error.strerror}. Choose one with --port.") from None
    address = f"http://127.0.0.1:{server.effective_port}"
    click.echo(f"Greenroom is at {address}/\nSign in, once: {address}{link_for(owner())}")
    server.run()
