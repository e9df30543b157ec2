class ServiceFailed(Exception):
    """An embedded service could not be fetched or started. The message says where to look."""
