"""A joke, two ways of telling it again, and some that are not it."""

LIGHTHOUSE = (
    "A lighthouse keeper phones the coastguard to complain about a seagull. Every night it lands "
    "on the lamp and makes shadow puppets, and three tankers have changed course to avoid a giant "
    "rabbit. The coastguard asks why he never shooed it. He says: and miss how the story ends?"
)
LIGHTHOUSE_RETOLD = (
    "So this old keeper of a lighthouse rings up the coastguard. There's a gull, he says, that "
    "sits on my lamp doing shadow puppets. Two tankers already swerved round an enormous rabbit! "
    "Well, shoo it, says the coastguard. What, and never learn how the story ends?"
)
OTHER_LIGHTHOUSE = (
    "A lighthouse keeper goes on holiday to the mountains and sleeps terribly. On the third "
    "night he pays the porter to walk past his window with a torch every eleven seconds."
)
BAKER = "My baker quit to study philosophy. Now he only proves things that nobody can eat."
