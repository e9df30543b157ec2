"""The Django project: settings, the tasks that move a study on, and the doors."""
