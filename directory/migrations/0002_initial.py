import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("directory", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="link",
            name="suggested_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="links",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="topic",
            name="parent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="children",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="proposed_topic",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="second_topic",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="topic",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="filing",
            name="proposed_topic",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="filing",
            name="second_topic",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddField(
            model_name="filing",
            name="topic",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="directory.topic",
            ),
        ),
        migrations.AddConstraint(
            model_name="topic",
            constraint=models.UniqueConstraint(fields=("lineage", "key"), name="topic_name_once"),
        ),
        migrations.AddIndex(
            model_name="link",
            index=models.Index(
                fields=["topic", "status", "-confidence", "id"],
                name="directory_l_topic_i_47f95b_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="link",
            index=models.Index(
                fields=["-review", "confidence", "id"], name="directory_l_review_43e8e9_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="filing",
            index=models.Index(fields=["topic"], name="directory_f_topic_i_d52c34_idx"),
        ),
        migrations.AddIndex(
            model_name="filing",
            index=models.Index(
                fields=["-review", "confidence", "item"], name="directory_f_review_e70b9f_idx"
            ),
        ),
    ]
