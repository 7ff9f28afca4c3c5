"""Messages advise as for the command line. Here that advice becomes what a user of the service can do."""

import re

_FOR_THE_SERVICE = {
    # Asides and phrases.
    r" \([^()]{0,40}--(?:column|vocab) [^()]{0,200}\)": "",
    r"\((--[a-z]+-(?:seconds|megabytes))\)": r"(the service's owner sets it with \1)",
    r"with `semanno vocab add [^`]{0,200}`": "on the Vocabularies page",
    r"`semanno categories train`": "The Categories page",
    # Whole sentences.
    r"(?<=\. )[^.]{0,60}--encoding\.": "Save the file as UTF-8.",
    r"(?<=\. )[^.]{0,60}--column (\w+)=HEADER\.": r'Give that column the header "\1".',
    r"(?<=\. )[^.]{0,60}--column (\w+)=KEY\.": r'Rename the right one to "\1".',
    # What is left needs the command line.
    r"(?<=\. )(?=[^.]{0,120}(?:--encoder|--model|`semanno ))": "For the service's owner: ",
}


def for_the_service(message: str) -> str:
    if "--" in message or "`semanno " in message:
        for pattern, advice in _FOR_THE_SERVICE.items():
            message = re.sub(pattern, advice, message)
    return message
