"""Small sources, and ways to send them."""

SHOPS = b"""City,Region,Sales,Staff
Leeds,North,120.5,4
York,North,80,2
Bath,South,300,7
Hove,South,45,1
Ely,East,60,3
Derby,North,10,5
"""
BOOKS = b"""@prefix : <http://example.org/> .
:Moth :author :Ada . :Salt :author :Ada . :Fern :author :Ben .
:Ada :birthplace :Leeds . :Ben :birthplace :Bath .
"""
EASY_QUESTION = "What is the total sales?"
EASY_ANSWER = "615.5"
BY_REGION = "(sum_by all [Region] [Sales]) (show v0)"


def send(client, content=SHOPS, name="shops.csv", **options):
    return client.post("/api/sources", files={"file": (name, content)}, data=options)


def upload(client, content=SHOPS, name="shops.csv", **options):
    response = send(client, content, name, **options)
    assert response.status_code == 200, response.text
    return response.json()["id"]


def run(client, source, program, path="/api/run"):
    return client.post(path, json={"source": source, "program": program})


def refusal(response):
    """A refusal's status and cause."""
    assert list(response.json()) == ["detail"]
    assert isinstance(response.json()["detail"], str)
    return f"{response.status_code} {response.json()['detail']}"
